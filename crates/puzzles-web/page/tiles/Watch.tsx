/** A search, one move at a time. */

import { useEffect, useState } from "preact/hooks";

import type { Frame, Options } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Picture } from "../ui/markup.tsx";
import { Result, type Verdict } from "../ui/Result.tsx";
import { counted } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { EXAMPLE, settings, type PuzzleFields } from "./puzzle.ts";
import { PuzzleForm } from "./PuzzleForm.tsx";
import { useCards } from "./useCards.ts";

/** In moves a second. */
const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000];
const MOST_FRAMES_A_SECOND = 30;

export const watchView = view({
  path: "tiles/watch",
  form: "tiles",
  tab: "Watch",
  title: "Watch the search",
  lead: "It lays each tile that fits, and takes one back when none does.",
  example: EXAMPLE,
  Body: Watch,
});

function Watch(props: ViewProps<PuzzleFields>) {
  const { text } = props.fields;
  const entry = useCards(props.fields);
  const options = entry.isComplete ? settings(props.fields) : null;
  const [speed, setSpeed] = useState(2);
  const movesASecond = SPEEDS[speed] ?? 1;
  const { job, isPlaying, setPlaying, goTo } = usePlayer(options, text, movesASecond);
  const frame = job.reply;
  const step = (moves: number) => {
    setPlaying(false);
    goTo(Math.max(0, moves));
  };

  return (
    <div class="columns result-first">
      <PuzzleForm {...props} entry={entry} refusal={job.refusal} />
      <Result
        job={job}
        labels={entry.labels}
        verdict={entry.verdict ?? (frame && verdict(frame, isPlaying))}
      >
        {frame && (
          <>
            <div class="actions player">
              <button type="button" class="primary" onClick={() => setPlaying(!isPlaying)}>
                {isPlaying ? "Pause" : "Play"}
              </button>
              <button type="button" onClick={() => step(frame.moves - 1)}>
                Back
              </button>
              <button type="button" onClick={() => step(frame.moves + 1)}>
                Step
              </button>
              <button type="button" onClick={() => step(0)}>
                Restart
              </button>
              <label>
                Speed
                <input
                  type="range"
                  min={0}
                  max={SPEEDS.length - 1}
                  value={speed}
                  aria-valuetext={`${counted(movesASecond, "move")} a second`}
                  onInput={(event) => setSpeed(event.currentTarget.valueAsNumber)}
                />
              </label>
            </div>
            <Picture svg={frame.svg} look="tiles" label="The board as the search has it now" />
            <p class="small-print tally">
              {counted(frame.tries, "tile")} laid, {counted(frame.solutions, "solution")} found,{" "}
              {counted(movesASecond, "move")} a second
            </p>
          </>
        )}
      </Result>
    </div>
  );
}

/** Asks for frame after frame, and pauses at each solution. Another puzzle starts afresh. */
function usePlayer(options: Options | null, text: string, movesASecond: number) {
  const puzzle = JSON.stringify(options) + text;
  const [wanted, setWanted] = useState({ puzzle, from: 0, to: 0 });
  const { from, to } = wanted.puzzle === puzzle ? wanted : { from: 0, to: 0 };
  const job = useCommand("tiles.watch", options && { ...options, from, to }, text);
  const [isPlaying, setPlaying] = useState(!matchMedia("(prefers-reduced-motion)").matches);
  const frame = job.since === undefined ? job.reply : undefined;

  useEffect(() => {
    if (frame?.last === "solved" || frame?.last === "end") setPlaying(false);
  }, [frame]);

  useEffect(() => {
    if (!isPlaying || !frame) return;
    const moves = Math.ceil(movesASecond / MOST_FRAMES_A_SECOND);
    const [from, to] = frame.last === "end" ? [0, 0] : [frame.moves, frame.moves + moves];
    const advance = () => setWanted({ puzzle, from, to });
    const timer = setTimeout(advance, (1000 * moves) / movesASecond);
    return () => clearTimeout(timer);
  }, [isPlaying, frame, movesASecond, puzzle]);

  return { job, isPlaying, setPlaying, goTo: (to: number) => setWanted({ puzzle, from: to, to }) };
}

/** While it plays, the words stay the same, since a screen reader would say every change. */
function verdict({ last, cell, solutions }: Frame, isPlaying: boolean): Verdict {
  if (last === "solved") {
    return { tone: "good", title: `Solution ${solutions}`, detail: "Play on to look for another." };
  } else if (last === "end") {
    const detail = `It found ${counted(solutions, "distinct solution")}.`;
    return { tone: solutions > 0 ? "good" : "bad", title: "The search is over", detail };
  } else if (isPlaying) {
    return { tone: "plain", title: "Searching", detail: "It will pause at a solution." };
  }
  let detail = "The board is empty.";
  if (cell) {
    const place = `row ${cell.row}, column ${cell.column}`;
    const laid = cell.tile ? `Tile ${cell.tile} goes in ${place}.` : `It leaves ${place} empty.`;
    detail = last === "place" ? laid : `It takes back the tile in ${place}.`;
  }
  return { tone: "plain", title: "Paused", detail };
}
