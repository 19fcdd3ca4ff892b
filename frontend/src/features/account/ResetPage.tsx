import { useRoute } from "preact-iso";
import { api } from "../../api/client";
import { CardPage } from "../../app/CardPage";
import { Form } from "../../ui/Form";
import { NewPasswordField } from "./parts";

export default function ResetPage() {
  const { token = "" } = useRoute().params;
  const save = async ({ password }: { password: string }) => {
    await api.POST("/api/v1/password/reset", { body: { token, password } });
    location.replace("/");
  };
  return (
    <CardPage title="Choose a password">
      <Form submit="Save and sign in" onSubmit={save}>
        <NewPasswordField />
      </Form>
    </CardPage>
  );
}
