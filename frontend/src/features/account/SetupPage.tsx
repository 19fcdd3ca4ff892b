import { useRoute } from "preact-iso";
import { api } from "../../api/client";
import { navigate } from "../../app/address";
import { CardPage } from "../../app/CardPage";
import { CredentialFields, type Credentials } from "../../app/CredentialFields";
import { loadSession, session } from "../../app/session";
import { Form } from "../../ui/Form";

export default function SetupPage() {
  const { token = "" } = useRoute().params;
  if (!session.value?.needs_setup) {
    return (
      <CardPage title="Already set up">
        <p class="muted">This link has done its job: the library has an administrator.</p>
        <a class="button primary" href="/">
          Open Tessera
        </a>
      </CardPage>
    );
  }
  const create = async (account: Credentials) => {
    await api.POST("/api/v1/setup", { body: { token, ...account } });
    await loadSession();
    navigate("/", { replace: true });
  };
  return (
    <CardPage title="Welcome">
      <p class="muted">Create the first account. It will be the administrator of this library.</p>
      <Form submit="Create account" onSubmit={create}>
        <CredentialFields isNew />
      </Form>
    </CardPage>
  );
}
