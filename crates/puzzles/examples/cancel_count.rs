//! A long tile count on a worker thread, which reports its progress to the main thread and is
//! cancelled from there.

use std::error::Error;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use puzzles::tiles::{Count, Counts, Generate, Size};
use puzzles::{Budget, Cancel, Outcome, Solver};

fn count_for(patience: Duration) -> Result<Outcome<Counts>, Box<dyn Error>> {
    let generate = Generate::new(Size::new(7, 7))?
        .framed(true)
        .labels(5)
        .seed(1);
    let puzzle = generate
        .solve(&Budget::default())
        .found
        .ok_or("no puzzle was made")?;

    let (cancel, (sender, reports)) = (Cancel::new(), mpsc::channel());
    let budget = Budget::default()
        .cancel(cancel.clone())
        .on_progress(move |progress| {
            // The main thread may have stopped listening.
            let _ = sender.send(*progress);
        });
    let worker = thread::spawn(move || Count::new(&puzzle).solve(&budget));

    let started = Instant::now();
    while started.elapsed() < patience && !worker.is_finished() {
        thread::sleep(patience / 10);
        if let Some(progress) = reports.try_iter().last() {
            let share = progress.fraction.unwrap_or(0.0);
            println!("{} steps, {share:.1e} of the work", progress.steps);
        }
    }
    cancel.cancel();
    Ok(worker.join().map_err(|_| "the count panicked")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Outcome { found, end, .. } = count_for(Duration::from_secs(3))?;
    println!(
        "At least {} solutions; the search was {end}.",
        found.solutions
    );
    Ok(())
}

#[test]
fn the_count_is_cancelled() {
    let end = count_for(Duration::from_millis(20)).unwrap().end;
    assert_eq!(end, puzzles::End::Stopped(puzzles::Stop::Cancelled));
}
