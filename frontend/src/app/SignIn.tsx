import { api } from "../api/client";
import { Form } from "../ui/Form";
import { CardPage } from "./CardPage";
import { CredentialFields, type Credentials } from "./CredentialFields";
import { loadSession, session } from "./session";

export function SignIn() {
  if (session.value?.needs_setup) {
    return (
      <CardPage title="Almost there">
        <p class="muted">
          This library has no account yet. Open the set-up link that Tessera printed in the terminal when it
          started.
        </p>
      </CardPage>
    );
  }
  const signIn = async (body: Credentials) => {
    await api.POST("/api/v1/session", { body });
    await loadSession();
  };
  return (
    <CardPage title="Sign in">
      <Form submit="Sign in" onSubmit={signIn}>
        <CredentialFields />
      </Form>
      <details class="muted small">
        <summary>Forgot your password?</summary>
        <p>
          Ask the administrator of this library for a link at which you choose a new one. If you are the
          administrator, run <code>./run reset_password NAME</code> on the server.
        </p>
      </details>
    </CardPage>
  );
}
