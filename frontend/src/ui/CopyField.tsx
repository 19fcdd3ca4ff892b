import { Check, Copy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

const ONLY_HERE = ["localhost", "127.0.0.1", "[::1]"];

type Props = { label: string; value: string; children?: ComponentChildren };

/** A link or a secret to hand on. Children are further buttons. */
export function CopyField({ label, value, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const select = () => input.current?.select();
  const copy = () => {
    select();
    // The newer clipboard API is missing on plain HTTP, as on a home network.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="copy-field">
      <div class="row">
        <input ref={input} aria-label={label} readOnly value={value} onFocus={select} />
        <button type="button" class="button quiet" onClick={copy}>
          {copied ? <Check size={18} /> : <Copy size={18} />} {copied ? "Copied" : "Copy"}
        </button>
        {children}
      </div>
      {value.startsWith(location.origin) && ONLY_HERE.includes(location.hostname) && (
        <p class="muted small">
          {location.hostname} works only on this computer. For another device, put the server’s own address in
          its place.
        </p>
      )}
    </div>
  );
}
