//! Writing the instructions for one digit, plainly or in disguise.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::alu::instruction::Instruction;
use crate::alu::instruction::Opcode::{self, Add, Div, Eql, Inp, Mod, Mul};
use crate::alu::instruction::Register::{self, W, X, Y, Z};
use crate::alu::int::Int;
use crate::alu::program::Program;
use crate::cast::narrow;
use crate::random::{Random, seeded};

/// A way to rewrite a generated program. Where several could rewrite the same lines, each block
/// takes one of them at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Disguise {
    /// `w`, `x` and `y` change roles from block to block.
    Rename,
    /// Instructions that do nothing, or undo each other, are strewn in.
    Noise,
    /// Results that are never used are computed.
    DeadCode,
    /// `div` and `mod` by the base take two steps.
    TwoSteps,
    /// The remainder is computed as `z - base * (z / base)`.
    NoMod,
    /// Equality is computed as `1 / (difference^2 + 1)`.
    NoEql,
    /// The push is `z + differs * ((base - 1) * z + digit)`.
    FusedPush,
    /// The push is always done, and then divided away if the digit matched.
    UndonePush,
    /// The push is `differs * pushed + (1 - differs) * z`.
    SelectedPush,
}

impl Disguise {
    /// Every disguise.
    pub const ALL: [Self; 9] = [
        Self::Rename,
        Self::Noise,
        Self::DeadCode,
        Self::TwoSteps,
        Self::NoMod,
        Self::NoEql,
        Self::FusedPush,
        Self::UndonePush,
        Self::SelectedPush,
    ];
}

/// What is done with one digit: it is compared with the top of the stack plus `check`, which is
/// popped or not, and unless they are equal the digit plus `offset` is pushed.
pub struct Block {
    pub pops: bool,
    pub check: i32,
    pub offset: i32,
}

#[derive(Clone, Copy)]
enum Source {
    Of(Register),
    Number(i128),
}

use Source::{Number, Of};

/// Writes a program block by block.
pub struct Writer<'a> {
    base: i128,
    disguises: &'a [Disguise],
    random: Random,
    /// The register that plays each role.
    roles: [Register; 4],
    instructions: Vec<Instruction>,
}

impl<'a> Writer<'a> {
    pub fn new(base: u64, disguises: &'a [Disguise], seed: u64) -> Self {
        Self {
            base: base.into(),
            disguises,
            random: seeded(seed),
            roles: Register::ALL,
            instructions: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.instructions[..])
    }

    pub fn finish(self) -> Program {
        Program::new(self.instructions)
    }

    pub fn block(&mut self, block: Block) {
        if self.uses(Disguise::Rename) {
            self.roles[..3].shuffle(&mut self.random);
        }

        self.write(&[(Inp, W, Number(0))]);
        self.read_top();
        self.divide(Z, if block.pops { self.base } else { 1 });
        self.write(&[(Add, X, Number(block.check.into()))]);
        self.compare();
        self.push(block.offset.into());
        if self.uses(Disguise::DeadCode) {
            for target in [W, X, Y] {
                let (opcode, source) = (self.pick(&[Add, Mul, Eql]), self.pick(&Register::ALL));
                self.write(&[(opcode, target, Of(source))]);
            }
        }
    }

    /// `x = z mod base`.
    fn read_top(&mut self) {
        self.write(&[(Mul, X, Number(0)), (Add, X, Of(Z))]);
        if self.uses(Disguise::NoMod) && (!self.uses(Disguise::TwoSteps) || self.random.random()) {
            self.divide(X, self.base);
            return self.write(&[(Mul, X, Number(-self.base)), (Add, X, Of(Z))]);
        }
        if self.uses(Disguise::TwoSteps) {
            let multiple = self.base * self.pick(&[2, 3, 4]);
            self.write(&[(Mod, X, Number(multiple))]);
        }
        self.write(&[(Mod, X, Number(self.base))]);
    }

    fn divide(&mut self, target: Register, divisor: i128) {
        match (2..divisor.min(100)).find(|factor| divisor % factor == 0) {
            Some(factor) if self.uses(Disguise::TwoSteps) => {
                self.write(&[
                    (Div, target, Number(factor)),
                    (Div, target, Number(divisor / factor)),
                ]);
            }
            _ => self.write(&[(Div, target, Number(divisor))]),
        }
    }

    /// `x` becomes 1 if it differs from the digit, and else 0.
    fn compare(&mut self) {
        if !self.uses(Disguise::NoEql) {
            return self.write(&[(Eql, X, Of(W)), (Eql, X, Number(0))]);
        }
        self.write(&[
            (Mul, Y, Number(0)),
            (Add, Y, Of(X)),
            (Mul, Y, Number(-1)),
            (Add, Y, Of(W)),
        ]);
        self.write(&[(Mul, Y, Of(Y)), (Add, Y, Number(1)), (Mul, X, Number(0))]);
        self.write(&[(Add, X, Number(-1)), (Div, X, Of(Y)), (Add, X, Number(1))]);
    }

    /// Pushes the digit plus `offset` if `x` is 1.
    fn push(&mut self, offset: i128) {
        let ways = [
            Disguise::FusedPush,
            Disguise::UndonePush,
            Disguise::SelectedPush,
        ];
        let ways: Vec<_> = ways.into_iter().filter(|&way| self.uses(way)).collect();
        let (base, less_one, offset) = (Number(self.base), Number(self.base - 1), Number(offset));
        let (clear, copy) = ((Mul, Y, Number(0)), (Add, Y, Of(Z)));
        let entry = [(Add, Y, Of(W)), (Add, Y, offset), (Mul, Y, Of(X))];
        match ways.choose(&mut self.random) {
            Some(Disguise::UndonePush) => {
                self.write(&[
                    (Mul, Z, base),
                    (Add, Z, Of(W)),
                    (Add, Z, offset),
                    (Eql, X, Number(0)),
                ]);
                return self.write(&[(Mul, X, less_one), (Add, X, Number(1)), (Div, Z, Of(X))]);
            }
            Some(Disguise::FusedPush) => {
                self.write(&[clear, copy, (Mul, Y, less_one)]);
                self.write(&entry);
            }
            Some(_) => {
                self.write(&[clear, copy, (Mul, Y, base)]);
                self.write(&entry);
                self.write(&[(Eql, X, Number(0)), (Mul, Z, Of(X))]);
            }
            None => {
                self.write(&[
                    clear,
                    (Add, Y, less_one),
                    (Mul, Y, Of(X)),
                    (Add, Y, Number(1)),
                ]);
                self.write(&[(Mul, Z, Of(Y)), clear]);
                self.write(&entry);
            }
        }
        self.write(&[(Add, Z, Of(Y))]);
    }

    fn write(&mut self, lines: &[(Opcode, Register, Source)]) {
        for &line in lines {
            self.emit(line);
            if self.uses(Disguise::Noise) && self.random.random_ratio(1, 2) {
                self.noise();
            }
        }
    }

    fn noise(&mut self) {
        let (a, b) = (self.pick(&Register::ALL), self.pick(&Register::ALL));
        let number = self.pick(&[2, 3, 5, 7]);
        let (add, negate) = ((Add, a, Of(b)), (Mul, b, Number(-1)));
        let lines: &[_] = match self.random.random_range(0..6) {
            0 if a != b => &[add, negate, add, negate],
            1 => &[(Add, a, Number(number)), (Add, a, Number(-number))],
            2 => &[(Mul, a, Number(number)), (Div, a, Number(number))],
            3 => &[(Mul, a, Number(1))],
            4 => &[(Div, a, Number(1))],
            _ => &[(Add, a, Number(0))],
        };
        lines.iter().for_each(|&line| self.emit(line));
    }

    fn emit(&mut self, (opcode, target, operand): (Opcode, Register, Source)) {
        let (source, literal) = match operand {
            Of(source) => (Some(self.roles[source as usize]), Int::ZERO),
            Number(number) => (None, number.into()),
        };
        let (target, line) = (
            self.roles[target as usize],
            narrow(self.instructions.len() + 1),
        );
        self.instructions.push(Instruction {
            opcode,
            target,
            source,
            literal,
            line,
        });
    }

    fn uses(&self, disguise: Disguise) -> bool {
        self.disguises.contains(&disguise)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }
}
