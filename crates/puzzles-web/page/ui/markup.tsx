/**
 * The library's MathML and SVG. Nothing else on the page is ever set as markup, and the library
 * escapes all of a user's text in these.
 */

import type { Formula } from "../engine/commands.ts";

/** A browser takes seconds to set much more markup than this. */
const LONGEST_SET = 100_000;

/** Formulas with equals signs between them. */
export function Equation({ sides }: { sides: Formula[] }) {
  const row = sides.map(({ mathml }) => `<mrow>${mathml}</mrow>`).join("<mo>=</mo>");
  if (row.length > LONGEST_SET) return <span class="missing">too long to show</span>;
  const markup = `<math displaystyle="true">${row}</math>`;
  return <span class="equation" dangerouslySetInnerHTML={{ __html: markup }} />;
}

/** A whole SVG document. */
export function Picture({ svg, label, look }: { svg: string; label: string; look: string }) {
  return (
    <div
      class={`picture ${look}`}
      role="img"
      aria-label={label}
      dangerouslySetInnerHTML={{ __html: svg }}
    />
  );
}

/** A part of a drawing, inside an `svg` element of the page. */
export function Drawing({ svg }: { svg: string }) {
  return <g class="drawing" aria-hidden="true" dangerouslySetInnerHTML={{ __html: svg }} />;
}
