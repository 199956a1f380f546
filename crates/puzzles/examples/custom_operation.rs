//! Four fours with two operations of one's own, one unary and one binary.

use puzzles::numbers::{Binary, Digits, Laws, Operations, Unary};
use puzzles::{Budget, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A closure is all that an operation needs.
    let triangle = Unary::function("tri", |n| n.mul(n.add(1)?)?.div(2));

    // With an inverse, the search can also work back from its targets, which is much faster.
    let average = Binary::function("avg", |a, b| a.add(b)?.div(2))
        .commutative()
        .inverse(|average, other| average.mul(2)?.sub(other));

    // A search trusts these promises, so they are worth a check.
    Laws::default().check(&average)?;

    let operations = Operations::basic().with(triangle)?.with(average)?;
    let outcome = Digits::new(4, 4, 0..=100)?
        .rules(operations)
        .solve(&Budget::default());
    print!("{}", outcome.found);
    println!("The search was {}.", outcome.end);
    Ok(())
}
