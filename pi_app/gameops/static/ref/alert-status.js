// How far an alert has got on its way to GameOps.
import { addStylesheet, html, useEffect, useState } from "../public/ui.js";

const STAGES = {
  sent: "Sent to GameOps. It is not on their screen yet.",
  received: "Received: it is on GameOps's screen.",
  acknowledged: "Acknowledged by GameOps.",
  retracted: "Retracted.",
};

addStylesheet("/static/ref/alert-status.css");

export function AlertStatus({ alert, now }) {
  const waiting = alert != null && alert.settled == null;
  const [, redraw] = useState();
  useEffect(() => {
    if (!waiting) return;
    const timer = setInterval(() => redraw({}), 1000);
    return () => clearInterval(timer);
  }, [waiting]);

  const stage = alert?.stage ?? "sent";
  const overdue = waiting && alert.runner_at != null && now() >= alert.runner_at;
  return html`<p class="alert-status" role="status" data-stage=${stage} data-overdue=${overdue}>
    ${overdue && html`<strong>No answer from GameOps. Send a runner.</strong>`}
    <span>${STAGES[stage]}</span>
    ${alert?.note && html`<q>${alert.note}</q>`}
  </p>`;
}
