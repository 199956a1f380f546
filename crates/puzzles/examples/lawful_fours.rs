//! The four fours with two new operations, which the law checker has passed.

use std::error::Error;

use puzzles::numbers::{Binary, Digits, Laws, Operands, Operations, Reject, Rules, Unary};
use puzzles::{Budget, Solver};

/// The sum of 1 to n. It has no inverse, so a search tries it on each value.
fn triangular() -> Unary {
    Unary::function("tri", |n| {
        if !n.is_integer() || n.is_negative() {
            return Err(Reject::Undefined);
        }
        n.mul(n.add(1)?)?.div(2)
    })
}

/// Two resistors side by side. Its inverse lets a search work back from the targets.
fn parallel() -> Binary {
    Binary::function("par", |a, b| a.mul(b)?.div(a.add(b)?))
        .commutative()
        .inverse(|result, other| {
            // Without this case the law checker objects: every a has par(a, 0) = 0.
            if other.is_zero() && result.is_zero() {
                return Ok(Operands::Any);
            }
            Ok(result.mul(other)?.div(other.sub(result)?)?.into())
        })
}

fn main() -> Result<(), Box<dyn Error>> {
    let operations = Operations::basic().with(triangular())?.with(parallel())?;
    Laws::default().check_all(&operations)?;

    let rules = Rules::classic().with_operations(operations);
    let table = Digits::new(4, 4, 0..=100)?
        .rules(rules)
        .solve(&Budget::default());
    print!("{}", table.found);
    println!(
        "Reached {} of 101; the search was {}.",
        table.found.reached(),
        table.end
    );
    Ok(())
}

#[test]
fn the_operations_keep_the_laws() {
    main().unwrap();
}
