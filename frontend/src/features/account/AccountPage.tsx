import { KeyRound, Monitor, Smartphone } from "lucide-preact";
import { api, data, tab } from "../../api/client";
import type { components } from "../../api/schema";
import { user } from "../../app/session";
import { ask, askFor, confirmAction } from "../../ui/Dialog";
import { Field } from "../../ui/Form";
import { formatInstantDate } from "../../ui/format";
import { Loaded, PageHeader } from "../../ui/Page";
import { attempt, toast } from "../../ui/toast";
import { type Load, useLoad } from "../../ui/useLoad";
import { describeUsage, Line, NewPasswordField, Section, showToCopy } from "./parts";

// Most browsers name several others too, so the first match is the true one.
const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  CriOS: "Chrome",
  Chrome: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

function deviceName(agent: string): string {
  const browser = Object.entries(BROWSERS).find(([mark]) => agent.includes(mark))?.[1] ?? "A browser";
  const system = SYSTEMS.find((name) => agent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}

function Storage() {
  const usage = useLoad(() => data(api.GET("/api/v1/usage")), []);
  return (
    <Section
      title="Storage"
      action={
        <a class="button" href={`/api/v1/export?tessera-user=${tab.userId}`} download>
          Export all my photos
        </a>
      }
    >
      <Loaded state={usage}>
        {(usage) => (
          <>
            <p>{describeUsage(usage)}</p>
            {usage.quota_bytes !== null && (
              <meter aria-label="Storage used" value={usage.used_bytes} max={usage.quota_bytes} />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function SigningIn({ onNewPassword }: { onNewPassword: () => void }) {
  const devices = useLoad(() => data(api.GET("/api/v1/devices")), []);
  const changePassword = () => {
    const fields = (
      <>
        <Field
          label="Current password"
          name="current"
          type="password"
          autocomplete="current-password"
          required
        />
        <NewPasswordField />
        <p class="muted small">This signs out your other devices and revokes your API tokens.</p>
      </>
    );
    const save = async (body: { current: string; password: string }) => {
      await api.POST("/api/v1/password", { body });
      toast("Password changed");
      onNewPassword();
      devices.reload();
    };
    return ask("Change password", fields, save, "Change");
  };
  const signOut = async (device_id: string) => {
    await api.DELETE("/api/v1/devices/{device_id}", { params: { path: { device_id } } });
    devices.reload();
  };
  const action = (
    <button type="button" class="button" onClick={changePassword}>
      Change password
    </button>
  );
  return (
    <Section title="Signing in" action={action}>
      <Loaded state={devices}>
        {(devices) => (
          <ul>
            {devices.map(({ id, user_agent, seen_at, current }) => (
              <Line
                key={id}
                icon={user_agent.includes("Mobile") ? Smartphone : Monitor}
                title={deviceName(user_agent)}
                detail={current ? "This device" : `Last used on ${formatInstantDate(seen_at)}`}
              >
                {!current && (
                  <button type="button" class="button quiet" onClick={() => attempt(() => signOut(id))}>
                    Sign out
                  </button>
                )}
              </Line>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function Tokens({ tokens }: { tokens: Load<components["schemas"]["Token"][]> }) {
  const create = async () => {
    const field = <Field label="What is it for?" name="name" maxLength={100} required autofocus />;
    const make = (body: { name: string }) => data(api.POST("/api/v1/tokens", { body }));
    const token = await askFor("New token", field, make, "Create");
    if (!token) return;
    tokens.reload();
    await showToCopy("Your new token", "Token", token.secret, "Copy it now. It cannot be shown again.");
  };
  const revoke = async (token_id: string, name: string) => {
    if (!(await confirmAction(`Revoke “${name}”?`, "Programs that use it will stop working.", "Revoke")))
      return;
    await api.DELETE("/api/v1/tokens/{token_id}", { params: { path: { token_id } } });
    tokens.reload();
  };
  const action = (
    <button type="button" class="button" onClick={create}>
      New token
    </button>
  );
  return (
    <Section title="API tokens" action={action}>
      <p class="muted">
        A token lets a program act as you, through the{" "}
        <a href="/api/v1/docs" target="_blank" rel="noopener">
          REST API
        </a>
        .
      </p>
      <Loaded state={tokens}>
        {(tokens) => (
          <ul>
            {tokens.map(({ id, name, created_at }) => (
              <Line key={id} icon={KeyRound} title={name} detail={`Made on ${formatInstantDate(created_at)}`}>
                <button type="button" class="button quiet" onClick={() => attempt(() => revoke(id, name))}>
                  Revoke
                </button>
              </Line>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

export default function AccountPage() {
  const tokens = useLoad(() => data(api.GET("/api/v1/tokens")), []);
  return (
    <>
      <PageHeader title="Your account" detail={user.value?.username} />
      <div class="settings">
        <Storage />
        <SigningIn onNewPassword={tokens.reload} />
        <Tokens tokens={tokens} />
      </div>
    </>
  );
}
