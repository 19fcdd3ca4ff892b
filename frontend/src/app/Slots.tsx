import type { Slot } from "./extensions";

/** Renders what features have put in one extension point. */
export function Slots<Props extends object>({ of, props }: { of: Slot<Props>[]; props: Props }) {
  return (
    <>
      {of.map(({ Component }) => (
        <Component key={Component} {...props} />
      ))}
    </>
  );
}
