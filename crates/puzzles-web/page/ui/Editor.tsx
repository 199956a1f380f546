/** A text of many lines, with line numbers, and marks on the lines that are to blame. */

import { useMemo, useRef, useState } from "preact/hooks";

import { Field, typed } from "./controls.tsx";
import type { Binding } from "./form.ts";

/** A text area of more than this makes typing slow. */
const LARGEST_FILE = 2_000_000;
const MOST_MARKS = 200;

export function Editor(props: Binding & { hint?: string; marked?: number[] }) {
  const { value, refusal, marked = [] } = props;
  const gutter = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => value.split("\n").length, [value]);
  const numbers = useMemo(() => Array.from({ length: lines }, (_, n) => n + 1).join("\n"), [lines]);
  const marks = refusal?.quote ? [refusal.quote.line] : [...new Set(marked)].slice(0, MOST_MARKS);
  return (
    <Field {...props}>
      <div class="editor">
        <div class="gutter" aria-hidden="true" ref={gutter}>
          <div>
            {numbers}
            {marks.map((line) => (
              <span key={line} class="mark" style={{ "--line": line - 1 }}>
                {line}
              </span>
            ))}
          </div>
        </div>
        <textarea
          wrap="off"
          {...typed(props)}
          onScroll={(event) => gutter.current?.scrollTo(0, event.currentTarget.scrollTop)}
        />
      </div>
    </Field>
  );
}

/** A button that shows and selects a line of the view's text. */
export function LineLink({ line }: { line: number }) {
  function show() {
    const area = document.querySelector<HTMLTextAreaElement>("textarea#text");
    if (!area) return;
    const lines = area.value.split("\n", line);
    const end = lines.join("\n").length;
    area.focus();
    area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    area.scrollTop = (line - 0.5) * parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTop -= area.clientHeight / 2;
  }
  return (
    <button type="button" class="link" onClick={show}>
      line {line}
    </button>
  );
}

export function OpenFile({ onOpen }: { onOpen: (text: string) => void }) {
  const [problem, setProblem] = useState("");
  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error("The page opens files of up to 2 MB.");
      onOpen(decode(new Uint8Array(await file.arrayBuffer())));
      setProblem("");
    } catch (error) {
      setProblem((error as Error).message);
    }
    input.value = "";
  }
  return (
    <>
      <label class="button">
        <input type="file" class="unseen" onChange={(event) => void open(event.currentTarget)} />
        Open a file
      </label>
      {problem && (
        <p role="alert" class="note wrong">
          {problem}
        </p>
      )}
    </>
  );
}

/** A wrong guess at the encoding could make two labels one, so there is none. */
function decode(bytes: Uint8Array): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  try {
    const decoder = new TextDecoder(marks[bytes.slice(0, 2).join()] ?? "utf-8", { fatal: true });
    return decoder.decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error("That file is not text in UTF-8 or UTF-16. Save it as one of those.");
  }
}
