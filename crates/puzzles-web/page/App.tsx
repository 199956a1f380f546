/** The frame of the page: its menus, and the view that the link names. */

import { useEffect, useState } from "preact/hooks";

import { aluView } from "./alu/Alu.tsx";
import icon from "./icon.svg";
import { checkView } from "./numbers/Check.tsx";
import { makeView } from "./numbers/Make.tsx";
import { worksheetView } from "./numbers/Worksheet.tsx";
import { Store } from "./store.ts";
import { playView } from "./tiles/Play.tsx";
import { solveView } from "./tiles/Solve.tsx";
import { watchView } from "./tiles/Watch.tsx";
import type { View } from "./view.ts";

const PARTS: { name: string; views: [View, ...View[]] }[] = [
  { name: "Numbers", views: [makeView, checkView, worksheetView] },
  { name: "Tiles", views: [solveView, watchView, playView] },
  { name: "ALU", views: [aluView] },
];

export function App() {
  const [, redraw] = useState({});
  const [store] = useState(
    () => new Store([makeView, ...PARTS.flatMap((part) => part.views)], () => redraw({})),
  );
  const view = store.page;
  const siblings = PARTS.find((part) => part.views.includes(view))?.views ?? [];
  useEffect(() => {
    document.title = `${view.title} · puzzles`;
  }, [view]);

  return (
    <>
      <header class="masthead">
        <span class="wordmark">
          <img src={icon} alt="" width="22" height="22" />
          <span>puzzles</span>
        </span>
        <nav aria-label="Kinds of puzzle">
          {PARTS.map(({ name, views }) => (
            <a key={name} href={`#${views[0].path}`} aria-current={views.includes(view)}>
              {name}
            </a>
          ))}
        </nav>
        <CopyLink link={() => store.link} />
      </header>
      <main>
        <div class="heading">
          <div>
            <h1>{view.title}</h1>
            <p>{view.lead}</p>
          </div>
          {siblings.length > 1 && (
            <nav class="segments" aria-label="Things to do">
              {siblings.map(({ path, tab }) => (
                <a key={path} href={`#${path}`} aria-current={path === view.path && "page"}>
                  {tab}
                </a>
              ))}
            </nav>
          )}
        </div>
        <view.Body
          key={view.path}
          fields={store.fields}
          update={store.update}
          replace={store.replace}
        />
      </main>
      <footer>Everything is worked out on this device, and nothing is sent anywhere.</footer>
    </>
  );
}

function CopyLink({ link }: { link: () => string | undefined }) {
  const [message, setMessage] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setMessage(""), 4000);
    return () => clearTimeout(timer);
  }, [message]);

  async function copy() {
    const hash = link();
    if (hash === undefined) return "This puzzle is too long for a link.";
    try {
      await navigator.clipboard.writeText(new URL(hash, location.href).href);
      return "Link copied.";
    } catch {
      return "Copy the link from the address bar.";
    }
  }

  return (
    <div class="share">
      <button type="button" onClick={() => void copy().then(setMessage)}>
        Copy link
      </button>
      <span role="status" class="toast">
        {message}
      </span>
    </div>
  );
}
