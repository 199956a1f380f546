//! A sheet as a LaTeX document. It needs only `longtable`, which comes with LaTeX itself.

use std::fmt;

use super::contents::{Contents, Line, Section};
use crate::numbers::expression::escape_latex;

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage{longtable}
\setlength{\parindent}{0pt}
\addtolength{\textwidth}{3cm}\addtolength{\oddsidemargin}{-1.5cm}
\addtolength{\textheight}{3cm}\addtolength{\topmargin}{-2cm}
\begin{document}";

pub(super) fn write(contents: &Contents<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "{PREAMBLE}")?;
    writeln!(f, r"{{\large {}\par}}", escape_latex(&contents.title))?;
    let (columns, head) = match (contents.is_numbered(), contents.has_hands()) {
        (true, _) => (
            r"r p{0.22\textwidth} r p{0.52\textwidth}",
            "No. & Numbers & ",
        ),
        (_, true) => (r"p{0.22\textwidth} r p{0.58\textwidth}", "Numbers & "),
        _ => (r"r p{0.8\textwidth}", ""),
    };
    for &section in contents.sections() {
        if let Some(heading) = contents.heading(section) {
            writeln!(f, r"\newpage\section*{{{heading}}}")?;
        }
        if section == Section::Cards {
            cards(contents, f)?;
            continue;
        }
        writeln!(f, r"\begin{{longtable}}{{{columns}}}")?;
        writeln!(
            f,
            r"{head}Target & Answer \\ \hline \noalign{{\medskip}} \endhead"
        )?;
        for (line, number) in contents.lines(section).zip(1..) {
            if contents.is_numbered() {
                write!(f, "{number}. & ")?;
            }
            if contents.has_hands() {
                write!(f, r"\raggedright {} & ", hand(&line, ", "))?;
            }
            write!(f, "${}$ & ", target(contents, &line))?;
            match section {
                Section::Answers => answer(contents, &line, f)?,
                _ => f.write_str(r"\rule{0pt}{4ex}\hrulefill")?,
            }
            writeln!(f, r" \\ \noalign{{\medskip}}")?;
        }
        writeln!(f, r"\end{{longtable}}")?;
    }
    writeln!(f, "{}", escape_latex(&contents.conclusion()))?;
    writeln!(f, r"\end{{document}}")
}

/// Each number is a formula of its own, so that a long hand can break into lines.
fn hand(line: &Line<'_>, separator: &str) -> String {
    Vec::from_iter(line.numbers.iter().map(|number| format!("${number}$"))).join(separator)
}

fn target(contents: &Contents<'_>, line: &Line<'_>) -> String {
    contents
        .typed_target
        .map_or_else(|| line.target.to_string(), str::to_owned)
}

/// Square cards with shared edges, so that one cut separates two. Twelve fit A4 and Letter alike.
fn cards(contents: &Contents<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, r"\medskip{{\offinterlineskip")?;
    for (line, number) in contents.lines(Section::Cards).zip(1..) {
        let size = if line.numbers.len() <= 4 {
            r"\huge"
        } else {
            r"\Large"
        };
        let (hand, target) = (hand(&line, r"\hspace{0.6em}"), target(contents, &line));
        write!(
            f,
            r"\fbox{{\parbox[b][4.7cm][s]{{4.9cm}}{{\normalbaselines{{\footnotesize {number}}}\par\vfill"
        )?;
        write!(
            f,
            r"\centering{{{size} {hand}\par}}\vfill{{\Large make ${target}$\par}}\vfill}}}}"
        )?;
        writeln!(f, "{}", if number % 3 == 0 { r"\par" } else { "%" })?;
    }
    writeln!(f, r"\par}}")
}

fn answer(contents: &Contents<'_>, line: &Line<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(answer) = line.answer else {
        return f.write_str(contents.missing());
    };
    if !answer.is_exact() {
        write!(
            f,
            "{}; {} ${}$: ",
            contents.missing(),
            contents.closest(),
            answer.value()
        )?;
    }
    write!(
        f,
        r"$\displaystyle {}${}",
        answer.expression().latex(),
        contents
            .remark(line)
            .replacen(' ', r"\quad\footnotesize", 1)
            + r"\normalsize"
    )?;
    let mut working = contents.working(answer).into_iter();
    working.try_for_each(|step| {
        write!(
            f,
            r" \par\smallskip\quad ${} = {}$",
            step.expression.latex(),
            step.value
        )
    })
}
