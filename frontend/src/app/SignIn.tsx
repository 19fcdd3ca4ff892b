import { api } from "../api/client";
import { Field, Form } from "../ui/Form";
import { CardPage } from "./CardPage";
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
  const signIn = async (body: { username: string; password: string }) => {
    await api.POST("/api/v1/session", { body });
    await loadSession();
  };
  return (
    <CardPage title="Sign in">
      <Form submit="Sign in" onSubmit={signIn}>
        <Field
          label="Username"
          name="username"
          autocomplete="username"
          autocapitalize="none"
          required
          autofocus
        />
        <Field label="Password" name="password" type="password" autocomplete="current-password" required />
      </Form>
    </CardPage>
  );
}
