import { useRoute } from "preact-iso";
import { ApiError, api, data } from "../../api/client";
import { CardPage } from "../../app/CardPage";
import { Field, Form } from "../../ui/Form";
import { Loaded } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";
import { NewPasswordField } from "./parts";

function ChoosePassword({ token, username }: { token: string; username: string }) {
  const save = async ({ password }: { password: string }) => {
    await api.POST("/api/v1/password/reset", { body: { token, password } });
    location.replace("/");
  };
  return (
    <CardPage title="Choose a password">
      <Form submit="Save and sign in" onSubmit={save}>
        <Field
          label="Username"
          hint="You sign in with this name."
          name="username"
          autocomplete="username"
          value={username}
          readOnly
        />
        <NewPasswordField />
      </Form>
    </CardPage>
  );
}

function DeadLink({ reason }: { reason: string }) {
  return (
    <CardPage title="This link no longer works">
      <p class="muted">{reason}</p>
      <a class="button" href="/">
        Open Tessera
      </a>
    </CardPage>
  );
}

function accountOrRefusal(token: string) {
  return data(api.POST("/api/v1/password/reset/account", { body: { token } })).catch((error) => {
    if (error instanceof ApiError && error.status === 400) return error;
    throw error;
  });
}

export default function ResetPage() {
  const { token = "" } = useRoute().params;
  const state = useLoad(() => accountOrRefusal(token), [token]);
  return (
    <Loaded state={state}>
      {(found) =>
        found instanceof ApiError ? (
          <DeadLink reason={found.message} />
        ) : (
          <ChoosePassword token={token} username={found.username} />
        )
      }
    </Loaded>
  );
}
