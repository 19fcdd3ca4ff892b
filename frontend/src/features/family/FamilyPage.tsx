import { UserPlus } from "lucide-preact";
import { api, data } from "../../api/client";
import { user } from "../../app/session";
import { libraryChanged } from "../../app/status";
import { confirmAction, openDialog } from "../../ui/Dialog";
import { formatInstant } from "../../ui/format";
import { Loaded, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { type Household, household, loadHousehold, relatives } from "./household";
import { InviteDialog } from "./InviteDialog";
import "./family.css";

type Member = Household["members"][number];

async function shareLibrary(shares_library: boolean): Promise<void> {
  household.value = await data(api.PUT("/api/v1/household", { body: { shares_library } }));
  toast(shares_library ? "Your household now sees your library" : "Your library is no longer shared");
}

async function remove(member: Member): Promise<void> {
  const leaving = member.id === user.value?.id;
  const title = leaving ? "Leave the household?" : `Remove ${member.username}?`;
  const text = "Sharing ends at once, both ways. Everyone keeps their own photos and albums.";
  if (!(await confirmAction(title, text, leaving ? "Leave" : "Remove"))) return;
  await api.DELETE("/api/v1/household/members/{member_id}", { params: { path: { member_id: member.id } } });
  await loadHousehold();
  libraryChanged();
}

async function withdraw(invitation_id: string): Promise<void> {
  await api.DELETE("/api/v1/household/invitations/{invitation_id}", { params: { path: { invitation_id } } });
  await loadHousehold();
}

function MemberRow({ member, disabled }: { member: Member; disabled?: boolean }) {
  const me = member.id === user.value?.id;
  const removable = me || household.value.members[0]?.id === user.value?.id;
  const sharing = member.shares_library ? "Shares the whole library" : "Shares chosen albums only";
  const photos = new URLSearchParams({ filters: JSON.stringify({ owner: member.id }) });
  return (
    <li>
      <div class="grow">
        <p>
          {me ? (
            `${member.username} (you)`
          ) : disabled ? (
            member.username
          ) : (
            <a href={`/?${photos}`}>{member.username}</a>
          )}
        </p>
        <p class="muted small">
          {disabled ? "Disabled. Sharing resumes if the account is enabled." : sharing}
        </p>
      </div>
      {removable && (
        <button type="button" class="chip" onClick={() => attempt(() => remove(member))}>
          {me ? "Leave" : "Remove"}
        </button>
      )}
    </li>
  );
}

function Sections() {
  const { members, disabled, invitations } = household.value;
  const sharing = members.some((member) => member.id === user.value?.id && member.shares_library);
  return (
    <div class="stack family">
      <section class="card">
        <label class="check">
          <input
            type="checkbox"
            checked={sharing}
            onChange={async ({ currentTarget: box }) => {
              if ((await attempt(() => shareLibrary(box.checked))) === false) box.checked = sharing;
            }}
          />
          <strong>Share my whole library</strong>
        </label>
        <p class="muted">
          Everyone in the household can then see and search all your photos, now and later, except hidden ones
          and the trash. Otherwise they see only the <a href="/albums">albums</a> that you share.
        </p>
      </section>
      <section class="card">
        <h2>Household</h2>
        {relatives.value.length || disabled.length ? (
          <ul class="family-list">
            {members.map((member) => (
              <MemberRow key={member.id} member={member} />
            ))}
            {disabled.map((member) => (
              <MemberRow key={member.id} member={member} disabled />
            ))}
          </ul>
        ) : (
          <p class="muted">
            It is just you so far. Invite someone, and you can search each other’s shared photos.
          </p>
        )}
      </section>
      {invitations.length > 0 && (
        <section class="card">
          <h2>Open invitations</h2>
          <ul class="family-list">
            {invitations.map(({ id, note, invited_by, expires_at }) => (
              <li key={id}>
                <div class="grow">
                  <p>{note || "Invitation"}</p>
                  <p class="muted small">
                    From {invited_by} · until {formatInstant(expires_at)}
                  </p>
                </div>
                <button type="button" class="chip" onClick={() => attempt(() => withdraw(id))}>
                  Withdraw
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

export default function FamilyPage() {
  const state = useLoad(loadHousehold, []);
  return (
    <>
      <PageHeader title="Family" detail="Your photos are private until you share them.">
        <button
          type="button"
          class="button primary"
          onClick={() => openDialog((close) => <InviteDialog close={close} />)}
        >
          <UserPlus size={18} /> Invite someone
        </button>
      </PageHeader>
      <Loaded state={state}>{() => <Sections />}</Loaded>
    </>
  );
}
