import type { Cards } from "../engine/commands.ts";
import { useCommand, type Running } from "../engine/useCommand.ts";
import type { Verdict } from "../ui/Result.tsx";
import { counted } from "../ui/words.ts";
import { LABELS, settings, type PuzzleFields } from "./puzzle.ts";

export interface Entry {
  cards: Running<Cards>;
  /** Whether the text is shown. What cannot be read as cards can only be mended there. */
  isText: boolean;
  /** The labels of the fields that are shown. */
  labels: Record<string, string>;
  /** Whether every edge has been entered, and what to say until then. */
  isComplete: boolean;
  verdict: Verdict | undefined;
}

/** How far the entering of a puzzle has come. */
export function useCards(fields: PuzzleFields): Entry {
  const cards = useCommand("tiles.cards", settings(fields), fields.text);
  const { unfilled = 0, unfilled_label } = cards.reply ?? {};
  // The reply is for an earlier text while the next is awaited.
  const mayBeUnfilled = cards.since && unfilled_label && fields.text.includes(unfilled_label);
  const isText = fields.entry === "text" || cards.refusal !== undefined;
  const detail = "Name the two halves of a picture alike, such as cat/head and cat/tail.";
  return {
    cards,
    isText,
    labels: isText ? LABELS : { ...LABELS, text: "" },
    isComplete: unfilled === 0 && !mayBeUnfilled,
    verdict: unfilled
      ? { tone: "plain", title: `${counted(unfilled, "edge")} to go`, detail }
      : undefined,
  };
}
