import { isLink } from "@dreamscope/evidence";
import type { FormEvent, ReactElement } from "react";
import { BehaviorSubject } from "rxjs";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { FeatureState } from "../../model/feature";
import { useValue } from "../../ui/use-value";
import { LinkOpener } from "../links";

/** The text outlives the page, which may be unmounted while the address is tried. */
class TypedAddress extends FeatureState {
  readonly text$ = new BehaviorSubject("");

  /** Clears the text only if something has opened. */
  async open(): Promise<void> {
    const { recordings, recording$ } = this.studio;
    const text = this.text$.value.trim();
    const before = recording$.value?.handle;
    if (isLink(text)) await this.studio.state(LinkOpener).openLink(text);
    else if (/^https?:\/\//i.test(text)) await recordings.open({ origin: { kind: "url", url: text } });
    else recordings.failure$.next("That is neither an evidence link nor an http or https URL.");
    if (recording$.value?.handle !== before) this.text$.next("");
  }
}

export function AddressForm(): ReactElement {
  const studio = useStudio();
  const address = useFeatureState(TypedAddress);
  function submit(event: FormEvent): void {
    event.preventDefault();
    address.open().catch(studio.notices.reportError);
  }
  return (
    <form className="row" onSubmit={submit}>
      <input
        className="field grow"
        name="address"
        required
        aria-label="URL or evidence link"
        placeholder="Paste a recording's URL or an evidence link"
        value={useValue(address.text$)}
        onChange={({ target }) => address.text$.next(target.value)}
      />
      <button type="submit" className="button">
        Open
      </button>
    </form>
  );
}
