import type { Hint } from "../engine/commands.ts";
import type { Verdict } from "../ui/Result.tsx";
import { sentence, stopped } from "../ui/words.ts";
import { isAt } from "./MarkedBoard.tsx";

/** A hint in words. */
export function hintVerdict({ report, board }: Hint): Verdict {
  const { hint, solved, remove_one, remove_all } = report;
  const wrong = [...remove_one, ...remove_all].map(({ tile }) => String(tile));
  if (hint) {
    const edges = board.cells.find((cell) => isAt(cell, hint))?.piece?.edges ?? "";
    const title = `Tile ${hint.tile} goes in row ${hint.row}, column ${hint.column}`;
    return { tone: "plain", title, detail: sentence(edges) };
  } else if (wrong.length > 0) {
    const type = remove_one.length > 0 ? "disjunction" : "conjunction";
    const list = new Intl.ListFormat("en-GB", { type }).format(wrong);
    const title = `Take off ${remove_all.length > 1 ? "tiles" : "tile"} ${list}`;
    return { tone: "bad", title, detail: "No solution has all the tiles as they lie." };
  } else if (solved) {
    return { tone: "good", title: "These tiles solve the puzzle" };
  }
  return { tone: "open", title: "No hint yet", detail: stopped(report), stopped: true };
}
