/** A tile puzzle's solution, a hint towards it, or how many there are. */

import type { Hint, Solution, TileSearch } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Choice, Prose, TextField } from "../ui/controls.tsx";
import { binder } from "../ui/form.ts";
import { Picture } from "../ui/markup.tsx";
import { Download, Result, type Verdict } from "../ui/Result.tsx";
import { counted, grouped, sentence, stopped } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { hintVerdict } from "./hints.ts";
import { covering, isAt, MarkedBoard } from "./MarkedBoard.tsx";
import { EXAMPLE, LABELS, placements, settings, written, type PuzzleFields } from "./puzzle.ts";
import { PuzzleForm } from "./PuzzleForm.tsx";
import { useCards } from "./useCards.ts";

const MOST_PROBLEMS = 12;

const SHOWS = [
  ["", "Solution"],
  ["hint", "Only a hint"],
  ["count", "Count"],
] as const;

export const solveView = view({
  path: "tiles/solve",
  form: "tiles",
  tab: "Solve",
  title: "Match the edges",
  lead: "Enter your cards, and see how they fit together.",
  example: EXAMPLE,
  Body: Solve,
});

function Solve(props: ViewProps<PuzzleFields>) {
  const { fields, update } = props;
  const { text, show } = fields;
  const entry = useCards(fields);
  const when = (isShown: boolean, more = {}) =>
    isShown && entry.isComplete ? { ...settings(fields), ...more } : null;
  const place = placements(fields.place);
  const solve = useCommand("tiles.solve", when(show !== "hint" && show !== "count"), text);
  const hint = useCommand("tiles.hint", when(show === "hint", { place }), text);
  const count = useCommand("tiles.count", when(show === "count"), text);
  const job = show === "hint" ? hint : show === "count" ? count : solve;
  const bind = binder(props, LABELS, job.refusal);
  const search: TileSearch | undefined = job.reply;
  const next = hint.reply?.report.hint;

  let verdict: Verdict | undefined;
  if (entry.verdict) verdict = entry.verdict;
  else if (search?.report.diagnosis) verdict = impossible(search);
  else if (hint.reply) verdict = hintVerdict(hint.reply);
  else if (count.reply) verdict = counts(count.reply.report);
  else if (solve.reply) verdict = solved(solve.reply);

  return (
    <div class="columns">
      <PuzzleForm
        {...props}
        entry={entry}
        refusal={job.refusal}
        suspects={search?.report.diagnosis?.cards}
      />
      <Result
        job={job}
        labels={entry.labels}
        verdict={verdict}
        toolbar={<Choice {...bind("show")} choices={SHOWS} look="segments" />}
        actions={
          <>
            {solve.reply?.svg && (
              <Download name="solution.svg" text={solve.reply.svg} label="Save" />
            )}
            {next && (
              <button
                type="button"
                class="primary"
                onClick={() => {
                  if (hint.since === undefined)
                    update({ place: [...place, written(next)].join("; ") });
                }}
              >
                Next hint
              </button>
            )}
          </>
        }
      >
        {solve.reply && <Solved {...solve.reply} />}
        {hint.reply && !search?.report.diagnosis && <Hinted hint={hint.reply} />}
        {show === "hint" && entry.isComplete && (
          <TextField {...bind("place")} hint="Such as 6 at 2,2; 1 at 2,1: tile, row and column" />
        )}
        {search && <Remarks search={search} />}
      </Result>
    </div>
  );
}

function Solved({ svg, legend, board }: Solution) {
  if (!svg || !board) return null;
  const rows = board.map((row, index) => {
    const cells = row.flatMap((cell) => cell ?? []);
    const words = cells.map(({ tile, turns = 0, face }) =>
      tile === null
        ? "empty"
        : `tile ${tile}${face ? ", back up," : ""} with ${counted(turns, "turn")}`,
    );
    return `Row ${index + 1}: ${words.join("; ")}.`;
  });
  return (
    <figure>
      <Picture svg={svg} look="tiles" label={`The solution. ${rows.join(" ")}`} />
      <figcaption class="small-print">{legend}</figcaption>
    </figure>
  );
}

function Hinted({ hint: { board, report } }: { hint: Hint }) {
  const wrong = [...report.remove_one, ...report.remove_all];
  return (
    <MarkedBoard board={board} label="The tiles laid so far">
      {board.cells.map((cell, index) => {
        const isWrong = wrong.some((place) => isAt(cell, place));
        const isMarked = isWrong || (report.hint && isAt(cell, report.hint));
        return (
          isMarked && <polygon key={index} class={isWrong ? "wrong" : "new"} {...covering(cell)} />
        );
      })}
    </MarkedBoard>
  );
}

/** Why there is no solution, what looks wrong, and how the text was understood. */
function Remarks({ search: { report, text, reading } }: { search: TileSearch }) {
  // The first line says that there is none, as the verdict does.
  const diagnosis = report.diagnosis ? text.trimEnd().split("\n").slice(1) : [];
  const problems = report.problems.slice(0, MOST_PROBLEMS).filter((it) => !text.includes(it));
  return (
    <>
      <div class="remarks">
        {[...diagnosis, ...problems.map(sentence)].map((line, index) => (
          <p key={index} class={line.startsWith(" ") ? "item" : undefined}>
            <Prose text={line} />
          </p>
        ))}
      </div>
      <p class="small-print">Read as {reading}.</p>
    </>
  );
}

function impossible({ report }: TileSearch): Verdict {
  const tiles = report.diagnosis?.cards?.map(({ tile }) => String(tile)) ?? [];
  const list = new Intl.ListFormat("en-GB").format(tiles);
  const detail = list && `Look again at ${tiles.length === 1 ? "card" : "cards"} ${list}.`;
  return { tone: "bad", title: "There is no solution", detail };
}

function solved({ svg, report }: Solution): Verdict {
  if (svg) return { tone: "good", title: "Solved" };
  return { tone: "open", title: "No solution found yet", detail: stopped(report), stopped: true };
}

function counts(report: TileSearch["report"] & { distinct: string; solutions: string }): Verdict {
  const title = counted(report.distinct, "distinct solution");
  if (report.search === "stopped") {
    return { tone: "open", title: `At least ${title}`, detail: stopped(report), stopped: true };
  }
  const detail = `Counting every turn or other symmetry of the whole board, ${grouped(report.solutions)}.`;
  return { tone: "good", title, detail: report.solutions === report.distinct ? "" : detail };
}
