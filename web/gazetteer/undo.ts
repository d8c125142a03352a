import { refreshAll } from '../api/client.js';
import { jobResult, startJob } from '../api/jobs.js';
import { defineMessages } from '../i18n/messages.js';
import { signature } from '../shell/preferences.js';
import { toast, toastFailure } from '../ui/toasts.js';

const text = defineMessages({ undoing: ['Undoing…', '正在撤销…'], undone: ['Undone', '已撤销'] });

/** Takes back an edit or an import of one's own. */
export function undoBatch(batchId: number): void {
  toast({ title: text.undoing });
  startJob('/api/jobs/undo', { batchId, ...signature() })
    .then(jobResult)
    .then(refreshAll)
    .then(() => toast({ title: text.undone }), toastFailure);
}
