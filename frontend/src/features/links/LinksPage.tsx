import { PageHeader } from "../../ui/Page";
import { LinkList } from "./LinkList";

export default function LinksPage() {
  return (
    <>
      <PageHeader title="Your links" detail="Anyone who has a link can see its album." />
      <div class="card links-page">
        <LinkList />
      </div>
    </>
  );
}
