interface Props<T> {
  examples: Record<string, T>;
  onPick: (example: T) => void;
  label?: string;
}

/** A menu of things to start from. It always shows its label, since the choice is then edited. */
export function Examples<T>({ examples, onPick, label = "Examples" }: Props<T>) {
  return (
    <select
      class="menu"
      aria-label={label}
      onKeyDown={(event) => {
        // On a closed menu an arrow would pick at once.
        if (!event.key.startsWith("Arrow") || event.altKey) return;
        if (!("showPicker" in HTMLSelectElement.prototype)) return;
        event.preventDefault();
        event.currentTarget.showPicker();
      }}
      onChange={({ currentTarget: menu }) => {
        const example = examples[menu.value];
        menu.selectedIndex = 0;
        if (example !== undefined) onPick(example);
      }}
    >
      <option hidden>{label}</option>
      {Object.keys(examples).map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
