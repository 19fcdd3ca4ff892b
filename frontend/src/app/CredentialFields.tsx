import { Field } from "../ui/Form";

export type Credentials = { username: string; password: string };

/** The fields for signing in or, with `isNew`, for making an account. */
export function CredentialFields({ isNew = false }) {
  return (
    <>
      <Field
        label="Username"
        name="username"
        autocomplete="username"
        autocapitalize="none"
        required
        autofocus
      />
      <Field
        label="Password"
        hint={isNew ? "At least 8 characters." : undefined}
        name="password"
        type="password"
        autocomplete={isNew ? "new-password" : "current-password"}
        required
      />
    </>
  );
}
