import { X } from "lucide-preact";
import type { JSX } from "preact";
import { dismiss, notices } from "../server/requests";
import { IconButton, Message } from "./controls";

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="alert">
      {notices.value.map((notice) => {
        const retry = () => {
          dismiss(notice);
          notice.unsaved?.retry();
        };
        return (
          <div key={notice} class="notice">
            <div>
              <b>
                <Message text={notice.message} />
              </b>{" "}
              {notice.hint && <Message text={notice.hint} />}
              {notice.unsaved && (
                <>
                  <p>Your text is not saved:</p>
                  <blockquote>{notice.unsaved.text}</blockquote>
                  <button type="button" onClick={retry}>
                    Save my text
                  </button>
                </>
              )}
            </div>
            <IconButton
              label={notice.unsaved ? "Discard my text" : "Dismiss"}
              icon={X}
              run={() => dismiss(notice)}
            />
          </div>
        );
      })}
    </div>
  );
}
