/** Ties the fields of a view to controls, and a refusal to the field that it blames. */

import type { Options, Refusal } from "../engine/commands.ts";
import type { Fields } from "../store.ts";
import type { ViewProps } from "../view.ts";

export interface Binding {
  id: string;
  label: string;
  value: string;
  onChange: (value: string) => void;
  refusal: Refusal | undefined;
}

/** The label of each field. A field is named as the option that it sets, or `text`. */
export type Labels<F> = Record<keyof F, string>;

export function binder<F extends Fields>(
  { fields, update }: ViewProps<F>,
  labels: Labels<F>,
  refusal: Refusal | undefined,
) {
  return (name: keyof F & string): Binding => ({
    id: name,
    label: labels[name],
    value: fields[name] ?? "",
    onChange: (value) => update({ [name]: value } as Partial<F>),
    refusal: refusal?.field === name ? refusal : undefined,
  });
}

/** The fields that are not empty, as options. The library has a default for each of the others. */
export function given<F extends Fields>(fields: F, ...names: (keyof F & string)[]): Options {
  const entries = names.map((name) => [name, fields[name]?.trim() ?? ""] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

/** A whole number for an option that takes one. Anything else is left for the library to refuse. */
export function integer(text: string): number | string | undefined {
  const trimmed = text.trim();
  return /^\d{1,15}$/.test(trimmed) ? Number(trimmed) : trimmed || undefined;
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}
