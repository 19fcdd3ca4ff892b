import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes } from "preact";

type Props = { icon: LucideIcon; label: string } & ButtonHTMLAttributes<HTMLButtonElement>;

export function IconButton({ icon: Icon, label, ...rest }: Props) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon size={20} />
    </button>
  );
}
