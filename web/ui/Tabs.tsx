import type { ReactNode } from 'react';

interface TabsProps<Key extends string> {
  options: Readonly<Record<Key, string>>;
  value: NoInfer<Key>;
  onChange: (value: Key) => void;
}

export function Tabs<Key extends string>({ options, value, onChange }: TabsProps<Key>): ReactNode {
  return (
    <div className="tabs">
      {(Object.keys(options) as Key[]).map((key) => (
        <button key={key} type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {options[key]}
        </button>
      ))}
    </div>
  );
}
