//! `puzzles tiles print`, and the files of a sheet, which `generate` writes too.

use std::path::{Path, PathBuf};

use clap::Args;
use puzzles::command::Report;
use puzzles::tiles::commands::{PrintOptions, Printout};
use puzzles::tiles::{Length, Paper};

use super::input::TileFile;
use crate::exit::{Failure, Result, remark};
use crate::output::Output;
use crate::session::Session;

/// Lay the tiles out on pages to print and cut out
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  puzzles tiles print fridge.txt --svg sheet.svg --key key.svg --tile-size 5cm"
)]
#[command(mut_arg("svg", |svg| svg.required(true)))]
pub struct Print {
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    file: TileFile,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The sheet")]
pub struct SheetArgs {
    /// Write the tiles to this SVG file; a second page is OUT-2.svg, and so on
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    /// Write a page with the solution to this SVG file
    #[arg(long, value_name = "OUT")]
    pub key: Option<PathBuf>,
    /// The size of the paper [default: a4]
    #[arg(long, value_name = "a4|letter")]
    pub paper: Option<Paper>,
    /// The length of a tile's edge, such as 50mm, 5cm or 2in [default: a handy size]
    #[arg(long, value_name = "LENGTH")]
    pub tile_size: Option<Length>,
    /// A title for the first page and the key
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
}

/// Where a sheet goes.
pub struct SheetFiles<'a> {
    first_page: Option<(&'a Path, Output)>,
    key: Option<Output>,
}

impl Print {
    pub fn run(self, session: &mut Session) -> Result {
        let mut options = PrintOptions::default();
        (options.paper, options.tile_size) = (self.sheet.paper, self.sheet.tile_size);
        (options.title, options.key) = (self.sheet.title.clone(), self.sheet.key.is_some());
        options.settings = self.file.settings(session)?;
        let source = self.file.source(session)?;
        let files = self.sheet.files(session)?;
        let is_on_stdout = files.use_stdout();
        let report = options.run(&source.text, &session.budget());
        let report = report.map_err(|error| source.refuse(&error))?;
        files.write(&report.printout, session)?;
        if is_on_stdout {
            report.to_string().lines().for_each(remark);
            return Ok(report.status());
        }
        session.print(&report)
    }
}

impl SheetArgs {
    /// Call this after reading the inputs, and before the search.
    pub fn files(&self, session: &mut Session) -> Result<SheetFiles<'_>> {
        let mut output =
            |path: &Option<PathBuf>| path.as_ref().map(|it| session.output(it)).transpose();
        Ok(SheetFiles {
            first_page: self.svg.as_deref().zip(output(&self.svg)?),
            key: output(&self.key)?,
        })
    }
}

impl SheetFiles<'_> {
    fn use_stdout(&self) -> bool {
        let first_page = self.first_page.iter().map(|(_, output)| output);
        first_page
            .chain(&self.key)
            .any(|output| *output == Output::Stdout)
    }

    /// Writes nothing unless every page has a name that it may take.
    pub fn write(self, printout: &Printout, session: &mut Session) -> Result<()> {
        let (mut outputs, pages) = (Vec::new(), printout.pages.len());
        if let Some((path, first)) = self.first_page {
            if pages > 1 && !matches!(first, Output::File(_)) {
                return Err(Failure::new(format_args!(
                    "--svg: the sheet has {pages} pages, so it needs the name of a file"
                )));
            }
            outputs.push(first);
            for number in 2..=pages {
                outputs.push(session.output(&page_name(path, number))?);
            }
        }
        let key = self.key.iter().zip(&printout.key);
        let mut files = outputs.iter().zip(&printout.pages).chain(key);
        files.try_for_each(|(output, svg)| output.write(svg.as_bytes(), session))
    }
}

/// `sheet-2.svg` for the second page of `sheet.svg`.
fn page_name(first: &Path, number: usize) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(first.extension().unwrap_or("svg".as_ref()));
    first.with_file_name(name)
}
