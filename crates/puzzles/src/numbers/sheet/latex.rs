//! A sheet as a LaTeX document. It needs only `longtable`, which comes with LaTeX itself.

use std::fmt;

use super::table::{Line, Part, Table};
use crate::numbers::expression::escape_latex;

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage{longtable}
\setlength{\parindent}{0pt}
\addtolength{\textwidth}{3cm}\addtolength{\oddsidemargin}{-1.5cm}
\addtolength{\textheight}{3cm}\addtolength{\topmargin}{-2cm}
\begin{document}";

pub(super) fn write(table: &Table<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "{PREAMBLE}")?;
    writeln!(f, r"{{\large {}\par}}", escape_latex(&table.title))?;
    let (columns, head) = match table.has_hands() {
        true => (r"l r p{0.55\textwidth}", "Numbers & "),
        false => (r"r p{0.8\textwidth}", ""),
    };
    for &part in table.parts() {
        if let Some(heading) = table.heading(part) {
            writeln!(f, r"\newpage\section*{{{heading}}}")?;
        }
        writeln!(f, r"\begin{{longtable}}{{{columns}}}")?;
        writeln!(
            f,
            r"{head}Target & Answer \\ \hline \noalign{{\medskip}} \endhead"
        )?;
        for line in table.lines(part) {
            if table.has_hands() {
                write!(f, "${}$ & ", line.hand())?;
            }
            write!(f, "${}$ & ", line.target)?;
            match part {
                Part::Blanks => f.write_str(r"\rule{0pt}{4ex}\hrulefill")?,
                Part::Answers => answer(table, &line, f)?,
            }
            writeln!(f, r" \\ \noalign{{\medskip}}")?;
        }
        writeln!(f, r"\end{{longtable}}")?;
    }
    writeln!(f, "{}", escape_latex(&table.conclusion()))?;
    writeln!(f, r"\end{{document}}")
}

fn answer(table: &Table<'_>, line: &Line<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(answer) = line.answer else {
        return f.write_str(table.missing());
    };
    if !answer.is_exact() {
        write!(
            f,
            "{}; the closest is ${}$: ",
            table.missing(),
            answer.value()
        )?;
    }
    write!(
        f,
        r"$\displaystyle {}${}",
        answer.expression().latex(),
        table.remark(line)
    )?;
    let mut working = table.working(answer).into_iter();
    working.try_for_each(|step| {
        write!(
            f,
            r" \par\smallskip\quad ${} = {}$",
            step.expression.latex(),
            step.value
        )
    })
}
