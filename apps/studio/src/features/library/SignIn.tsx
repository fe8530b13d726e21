import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useStudio } from "../../bindings/use-studio";
import { ABOUT, library } from "./library";

export function SignIn({ autoFocus }: { autoFocus?: boolean }): ReactElement {
  const studio = useStudio();
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => library.signIn(token.trim()),
    onSuccess(about) {
      studio.queryClient.setQueryData(ABOUT.queryKey, about);
      void studio.queryClient.invalidateQueries({ queryKey: ["library"] });
    },
    networkMode: "always",
  });
  return (
    <form className="stack" action={() => signIn.mutate()}>
      <div className="row">
        <input
          className="field grow"
          type="password"
          aria-label="The library's token"
          aria-invalid={signIn.isError}
          placeholder="The library's token"
          autoComplete="current-password"
          // biome-ignore lint/a11y/noAutofocus: it is the only thing on its page
          autoFocus={autoFocus}
          required
          value={token}
          onChange={({ target }) => setToken(target.value)}
        />
        <button type="submit" className={`button ${autoFocus ? "primary" : ""}`}>
          <KeyRound /> Sign in
        </button>
      </div>
      {signIn.error && (
        <p className="bad" role="alert">
          {signIn.error.message}
        </p>
      )}
    </form>
  );
}
