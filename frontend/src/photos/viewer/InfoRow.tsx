import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

type Props = {
  icon: LucideIcon;
  title: ComponentChildren;
  detail?: ComponentChildren;
  children?: ComponentChildren;
};

/** One fact in the information panel; children are buttons at its end. */
export function InfoRow({ icon: Icon, title, detail, children }: Props) {
  return (
    <div class="info-row">
      <Icon size={20} />
      <div class="grow">
        <div>{title}</div>
        {detail && <div class="muted small">{detail}</div>}
      </div>
      {children}
    </div>
  );
}
