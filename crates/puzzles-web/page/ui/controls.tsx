/** The controls of a form. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Refusal } from "../engine/commands.ts";
import type { Binding } from "./form.ts";
import { sentence } from "./words.ts";

interface FieldProps extends Binding {
  hint?: string;
}

type Choices = readonly (readonly [value: string, label: string])[];

/** A label, a control, and below it a hint or what is wrong. */
export function Field(props: FieldProps & { children: ComponentChildren }) {
  const { id, label, hint, refusal, children } = props;
  const field = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (refusal) field.current?.closest("details")?.setAttribute("open", "");
  }, [refusal]);
  return (
    <div class="field" ref={field}>
      <label for={id}>{label}</label>
      {children}
      <div id={`${id}-note`} class={refusal ? "note wrong" : "note"}>
        {refusal ? (
          <Blame refusal={refusal} hasLines={id === "text" && props.value.includes("\n")} />
        ) : (
          hint
        )}
      </div>
    </div>
  );
}

export function Blame({ refusal, hasLines }: { refusal: Refusal; hasLines: boolean }) {
  const { message, quote } = refusal;
  return (
    <>
      <Prose text={sentence(quote && hasLines ? `line ${quote.line}: ${message}` : message)} />
      {quote && (
        <code class="quote">
          {quote.before.slice(-40)}
          <mark>{quote.marked.slice(0, 80) || " "}</mark>
          {quote.after.slice(0, 40)}
        </code>
      )}
    </>
  );
}

/** A message of the library, which puts what it quotes in backticks. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

/** What every control that is typed in has. */
export function typed({ id, value, onChange, refusal }: Binding) {
  return {
    id,
    value,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
    "aria-invalid": refusal !== undefined,
    "aria-describedby": `${id}-note`,
    autocomplete: "off",
    autocapitalize: "off" as const,
    spellcheck: false,
  };
}

export function TextField(props: FieldProps & { placeholder?: string; large?: boolean }) {
  return (
    <Field {...props}>
      <input
        type="text"
        class={props.large ? "large" : undefined}
        placeholder={props.placeholder}
        {...typed(props)}
      />
    </Field>
  );
}

export function LinesField(props: FieldProps & { placeholder?: string; rows: number }) {
  return (
    <Field {...props}>
      <textarea rows={props.rows} placeholder={props.placeholder} {...typed(props)} />
    </Field>
  );
}

export function SelectField(props: FieldProps & { choices: Choices }) {
  const { id, value, onChange, refusal, choices } = props;
  // A link may hold a value that is not on offer.
  const isOffered = choices.some(([offered]) => offered === value);
  return (
    <Field {...props}>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
        aria-invalid={refusal !== undefined}
        aria-describedby={`${id}-note`}
      >
        {[...choices, ...(isOffered ? [] : [[value, value.slice(0, 40)]])].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** A field that is `yes` or empty. One that is `implied` is on, and cannot be turned off. */
export function Checkbox({ label, value, onChange, implied }: Binding & { implied?: boolean }) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={implied === true || value !== ""}
        disabled={implied}
        onChange={(event) => onChange(event.currentTarget.checked ? "yes" : "")}
      />
      {label}
    </label>
  );
}

/** One of a few, as radio buttons that look like `segments` in a row or like `chips`. */
export function Choice(props: Binding & { choices: Choices; look: "segments" | "chips" }) {
  const { id, label, value, onChange, choices, look, refusal } = props;
  return (
    <fieldset class="choice">
      <legend class={look === "segments" ? "unseen" : undefined}>{label}</legend>
      <div class={look}>
        {choices.map(([choice, label]) => (
          <label key={choice}>
            <input
              type="radio"
              name={id}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            {label}
          </label>
        ))}
      </div>
      {refusal && (
        <div class="note wrong">
          <Blame refusal={refusal} hasLines={false} />
        </div>
      )}
    </fieldset>
  );
}

export function Disclosure(props: { title: string; children: ComponentChildren }) {
  return (
    <details class="disclosure">
      <summary>{props.title}</summary>
      <div class="stack">{props.children}</div>
    </details>
  );
}
