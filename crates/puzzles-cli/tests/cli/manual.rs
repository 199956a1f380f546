//! Every transcript in the README and the manual is true.

#[test]
fn transcripts() {
    // No other test depends on the working directory of this process.
    std::env::set_current_dir(crate::common::root()).unwrap();
    trycmd::TestCases::new()
        .register_bin(
            "puzzles",
            std::path::Path::new(env!("CARGO_BIN_EXE_puzzles")),
        )
        .case("README.md")
        .case("docs/*.md");
}
