/** The cards of a puzzle, whose edges are clicked to give them labels. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { CardFace, Cards, Options, Point, Suspect } from "../engine/commands.ts";
import { run } from "../engine/runner.ts";
import { Drawing } from "../ui/markup.tsx";
import { counted } from "../ui/words.ts";
import { boxAround } from "./puzzle.ts";

const MOST_SUGGESTED = 40;

interface Props {
  cards: Cards;
  text: string;
  onChange: (text: string) => void;
  suspects: Suspect[];
}

export function CardEditor({ cards, text, onChange, suspects }: Props) {
  const { faces, corners, sides } = cards;
  const edges = faces.length * sides.length;
  // Edges are numbered through all cards. One of them is the tab stop, and may be open for editing.
  const [wanted, setCurrent] = useState(0);
  const [isOpen, setOpen] = useState(false);
  const current = Math.min(wanted, edges - 1);
  const face = faces[Math.floor(current / sides.length)];
  const side = current % sides.length;
  const grid = useRef<HTMLDivElement>(null);
  const edit = useEdits(text, onChange);
  const element = (edge: number) => grid.current?.querySelectorAll<SVGElement>(".edge")[edge];

  function close() {
    setOpen(false);
    element(current)?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const card = sides.length;
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: card, ArrowUp: -card }[event.key];
    if (step) element((current + step + edges) % edges)?.focus();
    else if (event.key === "Enter" || event.key === " ") setOpen(true);
    else return;
    event.preventDefault();
  }

  return (
    <div class="stack card-editor">
      <div
        class={corners.length === 3 ? "cards triangles" : "cards"}
        ref={grid}
        role="group"
        aria-label="Cards"
        onKeyDown={onKeyDown}
      >
        {faces.map((face, index) => {
          const suspect = suspects.find(({ tile }) => tile === face.tile);
          return (
            <div key={index} class={suspect ? "card suspect" : "card"}>
              <svg viewBox={boxAround(corners, 3)} role="group" aria-label={nameOf(face)}>
                <Drawing svg={face.drawing} />
                {sides.map((name, side) => {
                  const edge = index * sides.length + side;
                  const label = labelOf(cards, face, side) || "empty";
                  const isSuspect = suspect?.sides.includes(name);
                  return (
                    <polygon
                      key={side}
                      class={isSuspect ? "edge suspect" : "edge"}
                      points={wedge(corners, side)}
                      role="button"
                      aria-label={`${nameOf(face)}, ${name} edge: ${label}${isSuspect ? ", look again" : ""}`}
                      aria-expanded={isOpen && edge === current}
                      tabindex={edge === current ? 0 : -1}
                      onFocus={() => setCurrent(edge)}
                      onClick={() => {
                        setCurrent(edge);
                        setOpen(true);
                      }}
                    />
                  );
                })}
              </svg>
              {suspect && <span class="flag">Look again</span>}
            </div>
          );
        })}
      </div>
      {isOpen && face ? (
        <EdgeForm
          edge={current}
          title={`${nameOf(face)}, ${sides[side] ?? ""} edge`}
          label={labelOf(cards, face, side)}
          suggestions={cards.labels.slice(0, MOST_SUGGESTED).sort()}
          onLabel={(label) =>
            edit({ edit: "label", tile: face.tile, back: face.back, side, label })
          }
          onNext={() => (current + 1 < edges ? setCurrent(current + 1) : close())}
          onRemove={() => {
            edit({ edit: "remove", tile: face.tile });
            close();
          }}
          onClose={close}
        />
      ) : (
        <p class="note">
          {cards.omitted > 0 && `The text has ${counted(cards.omitted, "more card")}. `}
          Choose an edge to label it, or{" "}
          <button type="button" class="link" onClick={() => edit({ edit: "add" })}>
            add a card
          </button>
          .
        </p>
      )}
    </div>
  );
}

interface EdgeFormProps {
  edge: number;
  title: string;
  label: string;
  suggestions: string[];
  onLabel: (label: string) => void;
  onNext: () => void;
  onRemove: () => void;
  onClose: () => void;
}

function EdgeForm(props: EdgeFormProps) {
  const { edge, title, label, suggestions, onLabel, onNext, onRemove, onClose } = props;
  const [draft, setDraft] = useState<{ edge: number; label: string }>();
  const typed = draft?.edge === edge ? draft.label : undefined;
  const input = useRef<HTMLInputElement>(null);
  // On a touch screen the keyboard would cover the labels on offer.
  const wantsKeyboard = useRef(suggestions.length === 0 || matchMedia("(pointer: fine)").matches);
  useLayoutEffect(() => {
    if (wantsKeyboard.current || document.activeElement === input.current) {
      input.current?.focus({ preventScroll: true });
      input.current?.select();
    }
  }, [edge]);

  function commit(label = typed) {
    if (label !== undefined) onLabel(label);
    setDraft(undefined);
  }

  return (
    <form
      class="edge-form"
      onSubmit={(event) => {
        event.preventDefault();
        commit();
        onNext();
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        // Closing takes the focus away, which would keep what was typed.
        input.current?.setAttribute("data-cancelled", "");
        onClose();
      }}
    >
      <label for="edge">{title}</label>
      <div class="actions">
        <input
          id="edge"
          type="text"
          ref={input}
          value={typed ?? label}
          placeholder="such as cat/head"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setDraft({ edge, label: event.currentTarget.value })}
          onBlur={(event) => {
            if (!event.currentTarget.hasAttribute("data-cancelled")) commit();
          }}
        />
        <button type="submit" class="primary">
          Next
        </button>
        <button type="button" onClick={onClose}>
          Done
        </button>
      </div>
      <div class="chips" role="group" aria-label="Labels in use">
        {suggestions.map((suggestion) => (
          <button
            key={suggestion}
            type="button"
            onClick={() => {
              commit(suggestion);
              onNext();
            }}
          >
            {suggestion}
          </button>
        ))}
      </div>
      <button type="button" class="link" onClick={onRemove}>
        Remove this card
      </button>
    </form>
  );
}

/** Applies edits one after another, each to the text that the one before has left. */
function useEdits(text: string, onChange: (text: string) => void) {
  const latest = useRef(text);
  const queue = useRef(Promise.resolve());
  useLayoutEffect(() => {
    latest.current = text;
  }, [text]);
  return (edit: Options) => {
    queue.current = queue.current.then(async () => {
      const { reply } = await run("tiles.edit", latest.current, edit).outcome;
      if (reply === undefined) return;
      latest.current = reply;
      onChange(reply);
    });
  };
}

/** The part of a card between a side and the disc with its number, as a polygon's points. */
function wedge(corners: Point[], side: number): string {
  const ends = [...corners, ...corners].slice(side, side + 2);
  const inner = ends.map(([x, y]) => [x, y].map((length) => (length * 22) / Math.hypot(x, y)));
  return [...ends, ...inner.reverse()].join(" ");
}

function nameOf({ tile, back }: CardFace): string {
  return back ? `Back of card ${tile}` : `Card ${tile}`;
}

function labelOf(cards: Cards, face: CardFace, side: number): string {
  const label = face.labels[side] ?? "";
  return label === cards.unfilled_label ? "" : label;
}
