/** Entering a tile puzzle, as cards or as text, with its rules. */

import type { Refusal, Suspect } from "../engine/commands.ts";
import { run } from "../engine/runner.ts";
import { Choice, Disclosure, SelectField, TextField } from "../ui/controls.tsx";
import { Editor, OpenFile } from "../ui/Editor.tsx";
import { Examples } from "../ui/Examples.tsx";
import { binder } from "../ui/form.ts";
import type { ViewProps } from "../view.ts";
import { CardEditor } from "./CardEditor.tsx";
import { EXAMPLES, LABELS, NO_SETTINGS, settings, type PuzzleFields } from "./puzzle.ts";
import type { Entry } from "./useCards.ts";

const NEW_SETS = {
  "4 squares": { edges: 4, count: 4 },
  "9 squares": { edges: 4, count: 9 },
  "16 squares": { edges: 4, count: 16 },
  "9 triangles": { edges: 3, count: 9 },
  "16 triangles": { edges: 3, count: 16 },
  "7 hexagons": { edges: 6, count: 7 },
  "19 hexagons": { edges: 6, count: 19 },
};

const UNSET = ["", "Automatic"] as const;
const YES_OR_NO = [UNSET, ["yes", "Yes"], ["no", "No"]] as const;
const MATCHES = [UNSET, ["same", "Equal labels"], ["halves", "Two halves"]] as const;
const USES = [
  UNSET,
  ["all", "Each once"],
  ["some", "Some of them"],
  ["any", "Any copies"],
] as const;
const ENTRIES = [
  ["", "Cards"],
  ["text", "Text"],
] as const;

interface Props extends ViewProps<PuzzleFields> {
  entry: Entry;
  refusal: Refusal | undefined;
  suspects?: Suspect[] | undefined;
}

export function PuzzleForm(props: Props) {
  const {
    fields,
    update,
    replace,
    entry: { cards, isText },
    refusal,
    suspects = [],
  } = props;
  const bind = binder(props, LABELS, refusal);
  const open = (text: string) => replace({ ...NO_SETTINGS, place: "", text });

  async function start(set: { edges: number; count: number }) {
    const { reply } = await run("tiles.edit", "", { edit: "start", ...set }).outcome;
    if (reply) replace({ ...NO_SETTINGS, place: "", entry: "", text: reply });
  }

  return (
    <section class="panel stack" aria-label="Puzzle">
      <Choice {...bind("entry")} value={isText ? "text" : ""} choices={ENTRIES} look="segments" />
      {isText ? (
        <Editor
          {...bind("text")}
          onChange={(text) => update({ text, entry: "text" })}
          hint="A card on each line, with its edges clockwise from the top. CSV works too."
        />
      ) : (
        cards.reply && (
          <CardEditor
            cards={cards.reply}
            text={fields.text}
            onChange={(text) => update({ text, place: "" })}
            suspects={suspects}
          />
        )
      )}
      <div class="actions">
        <Examples label="New set" examples={NEW_SETS} onPick={(set) => void start(set)} />
        <Examples examples={EXAMPLES} onPick={open} />
        <OpenFile onOpen={open} />
      </div>
      <Disclosure
        title={Object.keys(settings(fields)).length ? "Rules (changed)" : "Change the rules"}
      >
        <div class="pair">
          <SelectField {...bind("match")} choices={MATCHES} />
          <TextField {...bind("border")} placeholder="a label, or none" />
          <TextField {...bind("size")} placeholder="4x6" />
          <TextField {...bind("board")} placeholder="hexagon 2" />
          <SelectField {...bind("rotate")} choices={YES_OR_NO} />
          <SelectField {...bind("flip")} choices={YES_OR_NO} />
          <SelectField {...bind("use")} choices={USES} />
          <TextField {...bind("missing")} placeholder="0" />
          <SelectField {...bind("wrap")} choices={YES_OR_NO} />
        </div>
      </Disclosure>
    </section>
  );
}
