/** Changes to a rule set, which every view of numbers has. */

import type { Options, RuleSet } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Checkbox, Disclosure, LinesField, SelectField } from "../ui/controls.tsx";
import { given, type Binding } from "../ui/form.ts";

export const NO_CHANGES = {
  with: "",
  without: "",
  literals: "",
  subset: "",
  in_order: "",
  whole: "",
  natural: "",
  define: "",
};

export type RuleFields = typeof NO_CHANGES & { rules: string };

export const RULE_LABELS = {
  with: "Operations",
  without: "Operations",
  literals: "Digits",
  subset: "Numbers may be left out",
  in_order: "Numbers keep their order",
  whole: "Every step is a whole number above 0",
  natural: "No step is negative or a fraction",
  define: "Operations of your own",
};

const SWITCHES = ["subset", "in_order", "natural", "whole"] as const;
const SIGNS: Record<string, string> = {
  sub: "−",
  mul: "×",
  div: "÷",
  pow: "aᵇ",
  sqrt: "√",
  neg: "−a",
};
const REPEAT = { name: "repeat", symbol: "repeat", meaning: "decimals may recur, so .4' is 4/9" };
const LITERALS = [
  ["plain", "Stand alone: 4"],
  ["concat", "May join: 44"],
  ["decimal", "May join, with a point: 4.4"],
] as const;

export function ruleOptions(fields: RuleFields): Options {
  const define = fields.define.split("\n").filter((line) => line.trim() !== "");
  const switches = SWITCHES.filter((name) => fields[name]).map((name) => [name, true] as const);
  return {
    ...given(fields, "rules", "with", "without", "literals"),
    ...Object.fromEntries(switches),
    define,
  };
}

interface Props {
  fields: RuleFields;
  update: (changes: Partial<RuleFields>) => void;
  bind: (name: keyof RuleFields) => Binding;
  /** The rule set that the command takes where none is named, unless it then allows everything. */
  usual?: string;
}

export function Rules({ fields, update, bind, usual }: Props) {
  const catalogue = useCommand("numbers.rules", {}).reply;
  const set = catalogue?.sets.find(({ name }) => name === (fields.rules || usual));
  const isChanged = Object.keys(NO_CHANGES).some((name) => fields[name as keyof RuleFields]);
  return (
    <Disclosure title={isChanged ? "Rules (changed)" : "Change the rules"}>
      {catalogue && set && (
        <>
          <fieldset class="choice">
            <legend>{RULE_LABELS.with}</legend>
            <div class="chips operations">
              {[...catalogue.operations, REPEAT].map(({ name, symbol, meaning }) => (
                <label key={name} title={meaning}>
                  <input
                    type="checkbox"
                    aria-label={`${name}: ${meaning}`}
                    checked={isAllowed(name, set, fields)}
                    onChange={() => update(toggled(name, set, fields))}
                  />
                  {SIGNS[name] ?? symbol}
                </label>
              ))}
            </div>
          </fieldset>
          <SelectField
            {...bind("literals")}
            value={fields.literals || set.literals}
            onChange={(value) => update({ literals: value === set.literals ? "" : value })}
            choices={LITERALS}
          />
          <div>
            {SWITCHES.map((name) => (
              <Checkbox key={name} {...bind(name)} implied={set[name]} />
            ))}
          </div>
        </>
      )}
      <LinesField
        {...bind("define")}
        rows={2}
        placeholder="avg(a, b) = (a + b) / 2"
        hint="One on each line, with one or two operands."
      />
      {isChanged && (
        <div class="actions">
          <button type="button" onClick={() => update(NO_CHANGES)}>
            Undo all changes
          </button>
        </div>
      )}
    </Disclosure>
  );
}

function isAllowed(name: string, set: RuleSet, fields: RuleFields): boolean {
  const allowed = [...set.operations, ...fields.with.split(",")];
  return allowed.includes(name) && !fields.without.split(",").includes(name);
}

function toggled(name: string, set: RuleSet, fields: RuleFields): Partial<RuleFields> {
  const list = set.operations.includes(name) ? "without" : "with";
  const names = new Set(fields[list].split(",").filter(Boolean));
  if (!names.delete(name)) names.add(name);
  return { [list]: [...names].join() };
}
