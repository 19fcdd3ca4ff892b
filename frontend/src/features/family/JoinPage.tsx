import { useState } from "preact/hooks";
import { useRoute } from "preact-iso";
import { api, data, unlessGone } from "../../api/client";
import { navigate } from "../../app/address";
import { CardPage } from "../../app/CardPage";
import { SignIn } from "../../app/SignIn";
import { loadSession, user } from "../../app/session";
import { Field, Form } from "../../ui/Form";
import { Loaded } from "../../ui/Page";
import { useLoad } from "../../ui/useLoad";

type Props = { token: string; invited_by: string; creates_account: boolean };

function Offer({ token, invited_by, creates_account }: Props) {
  const [signingIn, setSigningIn] = useState(false);
  const arrive = () => navigate("/family", { replace: true });
  const accept = () => api.POST("/api/v1/invitation/accept", { body: { token } }).then(arrive);
  const create = async (account: { username: string; password: string }) => {
    await api.POST("/api/v1/invitation/account", { body: { token, ...account } });
    await loadSession();
    arrive();
  };
  if (signingIn && !user.value) return <SignIn />;
  return (
    <CardPage title={`${invited_by} invites you`}>
      <p class="muted">
        Join their household to see the photos they share. Yours stay private until you share them.
      </p>
      {user.value ? (
        <Form submit={`Join as ${user.value.username}`} onSubmit={accept} onCancel={() => navigate("/")} />
      ) : (
        <>
          {creates_account ? (
            <Form submit="Create account and join" onSubmit={create}>
              <Field
                label="Choose a username"
                name="username"
                autocomplete="username"
                autocapitalize="none"
                required
              />
              <Field
                label="Choose a password"
                hint="At least 8 characters."
                name="password"
                type="password"
                autocomplete="new-password"
                required
              />
            </Form>
          ) : (
            <p class="muted">If you have no account here yet, ask the administrator for one.</p>
          )}
          <button type="button" class="button" onClick={() => setSigningIn(true)}>
            I have an account
          </button>
        </>
      )}
    </CardPage>
  );
}

export default function JoinPage() {
  const { token = "" } = useRoute().params;
  const state = useLoad(() => unlessGone(data(api.POST("/api/v1/invitation", { body: { token } }))), [token]);
  return (
    <Loaded state={state}>
      {(offer) =>
        offer ? (
          <Offer token={token} {...offer} />
        ) : (
          <CardPage title="This invitation has ended">
            <p class="muted">It was used, withdrawn or has expired. Ask for a new link.</p>
            <a class="button" href="/">
              Open Tessera
            </a>
          </CardPage>
        )
      }
    </Loaded>
  );
}
