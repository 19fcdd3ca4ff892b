import { Ban, HardDrive, Link, ShieldCheck, UserCheck, UserRound } from "lucide-preact";
import { api, data } from "../../api/client";
import type { components } from "../../api/schema";
import { user } from "../../app/session";
import { ask, askFor } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { GB } from "../../ui/format";
import { Menu, type MenuItem } from "../../ui/Menu";
import { Loaded, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { useLoad } from "../../ui/useLoad";
import { describeUsage, Line, showToCopy } from "./parts";

type Account = components["schemas"]["Account"];
type Change = components["schemas"]["PatchedAccountChangeRequest"];

const at = (account: Account) => ({ params: { path: { user_id: account.id } } });

async function showPasswordLink(account: Account): Promise<void> {
  const { path } = await data(api.POST("/api/v1/users/{user_id}/reset-link", at(account)));
  const hint =
    "They choose a password there. It works once, within three days. Earlier links no longer work.";
  void showToCopy(`Send this to ${account.username}`, "Link", location.origin + path, hint);
}

export default function UsersPage() {
  const accounts = useLoad(() => data(api.GET("/api/v1/users")), []);

  const change = async (account: Account, body: Change) => {
    await api.PATCH("/api/v1/users/{user_id}", { ...at(account), body });
    accounts.reload();
  };

  const add = async () => {
    const field = <Field label="Username" name="username" autocomplete="off" required autofocus />;
    const make = (body: { username: string }) => data(api.POST("/api/v1/users", { body }));
    const account = await askFor("Add a user", field, make, "Add");
    if (!account) return;
    accounts.reload();
    await attempt(() => showPasswordLink(account));
  };

  const setQuota = (account: Account) => {
    const now = account.quota_bytes === null ? "" : String(account.quota_bytes / GB);
    return ask<{ quota: string }>(
      `Quota for ${account.username}`,
      <Field
        label="Gigabytes"
        hint="Empty means no limit."
        name="quota"
        type="number"
        min={0}
        step="any"
        defaultValue={now}
      />,
      ({ quota }) => change(account, { quota_bytes: quota ? Math.round(Number(quota) * GB) : null }),
    );
  };

  const disable = async (account: Account) => {
    await change(account, { is_active: false });
    toast(`${account.username} is disabled. Their photos are kept; their API tokens are revoked.`, () =>
      change(account, { is_active: true }),
    );
  };

  const actions = (account: Account): MenuItem[] => [
    { label: "Set a quota", icon: HardDrive, run: () => setQuota(account) },
    ...(account.id === user.value?.id
      ? []
      : [
          ...(account.is_active
            ? [{ label: "Link to reset the password", icon: Link, run: () => showPasswordLink(account) }]
            : []),
          {
            label: account.is_admin ? "Make an ordinary user" : "Make an administrator",
            icon: ShieldCheck,
            run: () => change(account, { is_admin: !account.is_admin }),
          },
          account.is_active
            ? { label: "Disable", icon: Ban, run: () => disable(account) }
            : { label: "Enable", icon: UserCheck, run: () => change(account, { is_active: true }) },
        ]),
  ];

  return (
    <>
      <PageHeader title="Users" detail="Administrators manage accounts. Photos stay private until shared.">
        <button type="button" class="button primary" onClick={add}>
          Add a user
        </button>
      </PageHeader>
      <div class="settings">
        <Loaded state={accounts}>
          {(accounts) => (
            <div class="card">
              <ul>
                {accounts.map((account) => (
                  <Line
                    key={account.id}
                    icon={account.is_active ? (account.is_admin ? ShieldCheck : UserRound) : Ban}
                    title={account.username}
                    detail={[
                      account.is_admin && "Administrator",
                      !account.is_active && "Disabled",
                      describeUsage(account),
                    ]
                      .filter(Boolean)
                      .join(" · ")}
                  >
                    <Menu label={`Manage ${account.username}`} items={actions(account)} />
                  </Line>
                ))}
              </ul>
            </div>
          )}
        </Loaded>
      </div>
    </>
  );
}
