/** A new puzzle, to solve on the screen or to print. */

import { useState } from "preact/hooks";

import type { Board, Options } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Checkbox, SelectField } from "../ui/controls.tsx";
import { binder, freshSeed, given, integer } from "../ui/form.ts";
import { Picture } from "../ui/markup.tsx";
import { Download, Result, type Verdict } from "../ui/Result.tsx";
import { counted, stopped } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { hintVerdict } from "./hints.ts";
import { placements, written } from "./puzzle.ts";
import { Table } from "./Table.tsx";

const EXAMPLE = { board: "3x3", match: "same", paper: "a4", key: "", seed: "1", place: "" };

const LABELS = {
  board: "Board",
  match: "Edges that meet",
  paper: "Paper",
  key: "Print the solution too",
  seed: "Seed",
  place: "Tiles laid so far",
};

const BOARDS: [value: string, label: string, Options][] = [
  ["2x2", "4 squares", { size: "2x2" }],
  ["3x3", "9 squares", { size: "3x3" }],
  ["4x4", "16 squares", { size: "4x4" }],
  ["triangles", "9 triangles", { board: "triangle 3", shape: "triangle" }],
  ["hexagons", "7 hexagons", { board: "hexagon 2", shape: "hexagon" }],
];

const MATCHES = [
  ["same", "Equal labels"],
  ["halves", "Opposites"],
] as const;

const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
] as const;

export const playView = view({
  path: "tiles/play",
  form: "play",
  tab: "Play",
  title: "Play a new puzzle",
  lead: "Each has exactly one solution. Solve it here, or print it and cut it out.",
  example: EXAMPLE,
  Body: Play,
});

function Play(props: ViewProps<typeof EXAMPLE>) {
  const { fields, update, replace } = props;
  const generated = useCommand("tiles.generate", {
    ...BOARDS.find(([value]) => value === fields.board)?.[2],
    match: fields.match || "same",
    seed: integer(fields.seed) ?? 0,
    unique: true,
  });
  const file = generated.reply?.file ?? "";
  const place = placements(fields.place);
  const laid = useCommand("tiles.board", file ? { place } : null, file);
  const printing = { ...given(fields, "paper"), key: fields.key !== "" };
  const pages = useCommand("tiles.print", file ? printing : null, file).reply;
  // A hint is for the tiles as they lay when it was asked for.
  const [hinted, setHinted] = useState<string>();
  const isHinted = file !== "" && hinted === file + fields.place;
  const hint = useCommand("tiles.hint", isHinted ? { place } : null, file).reply;
  const next = hint?.report.hint;
  const board = laid.reply;

  const bind = binder(props, LABELS, generated.refusal);
  const renew = (name: "board" | "match") => (value: string) =>
    replace({ [name]: value, place: "" });

  let verdict = board && progress(board);
  if (hint) verdict = hintVerdict(hint);
  else if (generated.reply && !file) {
    verdict = {
      tone: "open",
      title: "No puzzle yet",
      detail: stopped(generated.reply),
      stopped: true,
    };
  }

  return (
    <div class="columns result-first">
      <section class="panel stack" aria-label="Puzzle">
        <div class="pair">
          <SelectField
            {...bind("board")}
            onChange={renew("board")}
            choices={BOARDS.map(([value, label]) => [value, label])}
          />
          <SelectField {...bind("match")} onChange={renew("match")} choices={MATCHES} />
        </div>
        <div class="actions">
          <button type="button" onClick={() => replace({ seed: freshSeed(), place: "" })}>
            New puzzle
          </button>
          <button type="button" onClick={() => replace({ place: "" })}>
            Clear the board
          </button>
        </div>
        <hr />
        <div class="pair">
          <SelectField {...bind("paper")} choices={PAPERS} />
        </div>
        <Checkbox {...bind("key")} />
        <div class="actions">
          <button type="button" disabled={!pages} onClick={() => print()}>
            Print
          </button>
          {file && <Download name="puzzle.txt" text={file} label="Save as text" />}
        </div>
      </section>
      <Result
        job={generated.since === undefined && file && !board ? laid : generated}
        labels={{}}
        verdict={verdict}
        actions={
          board &&
          !board.solved && (
            <button
              type="button"
              onClick={() => {
                if (next) update({ place: [...place, written(next)].join("; ") });
                else setHinted(file + fields.place);
              }}
            >
              {next ? "Lay it" : "Hint"}
            </button>
          )
        }
      >
        {board && (
          <Table
            key={file}
            board={board}
            hint={hint?.report}
            onChange={(laid) => update({ place: laid.map(written).join("; ") })}
          />
        )}
        <div class="printable only-in-print">
          {pages?.map((svg, page) => (
            <Picture
              key={page}
              svg={svg}
              look={fields.paper === "letter" ? "page letter" : "page"}
              label={`Page ${page + 1}`}
            />
          ))}
        </div>
      </Result>
    </div>
  );
}

function progress({ cells, mismatches, solved }: Board): Verdict {
  if (solved) return { tone: "good", title: "Solved", detail: "Every edge meets its neighbour." };
  const title = `${cells.filter((cell) => cell.piece).length} of ${cells.length} tiles laid`;
  const wrong = `${counted(mismatches, "pair of edges does", "pairs of edges do")} not meet.`;
  return {
    tone: "plain",
    title,
    detail: mismatches > 0 ? wrong : "Lay them so that all edges meet.",
  };
}
