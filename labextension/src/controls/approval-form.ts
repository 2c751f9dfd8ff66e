import { button, element } from '../element.js';
import { showControls, sqlTokens, type Decision, type PendingApproval } from '../protocol.js';

/** SQL that waits for Run, Edit or Reject. An edit that could not run comes back with its cause. */
export function approvalForm(
  { sql, problem }: PendingApproval,
  decide: (decision: Decision) => void,
): HTMLElement {
  const tokens = sqlTokens(showControls(sql, true)).map(({ kind, text }) =>
    element('span', { class: `abx-code abx-code-${kind}` }, text),
  );
  const code = element('pre', {}, ...tokens);
  const editor = element('textarea', { 'aria-label': 'SQL to run', spellcheck: 'false' }, sql);
  editor.rows = Math.min(16, sql.split('\n').length + 3);
  const answer = (decision: Decision) => {
    form.disabled = true;
    decide(decision);
  };
  const run = () => answer(editor.hidden ? { kind: 'run' } : { kind: 'edit', sql: editor.value });
  const edit = button('Edit', 'plain', () => {
    showEditor(true);
    editor.focus();
  });
  const showEditor = (isEditing: boolean) => {
    editor.hidden = !isEditing;
    code.hidden = edit.hidden = isEditing;
  };
  showEditor(problem !== undefined);
  editor.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  const reject = button('Reject', 'plain', () => answer({ kind: 'reject' }));
  const form = element(
    'fieldset',
    { class: 'abx-approval' },
    element('legend', {}, problem ? 'Your SQL could not run' : "Run the model's SQL?"),
    problem !== undefined && element('p', { role: 'alert', class: 'abx-error' }, problem),
    code,
    editor,
    element('div', { class: 'abx-row' }, button('Run', 'main', run), edit, reject),
  );
  return form;
}
