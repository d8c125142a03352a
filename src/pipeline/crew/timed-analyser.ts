import { createContext, Script } from 'node:vm';
import { type Database, explainDatabaseError } from '../../db/database.js';
import { messageOf, ToposcoutError } from '../../domain/errors.js';
import { PageFailure } from '../../domain/fetched-page.js';
import type { Settings } from '../../settings/settings.js';
import { type Analyser, type AnalysisRequest, createAnalyser, type PageAnalysis } from '../analyse-page.js';

/** An analyser that no single page can hang or crash. */
export class TimedAnalyser {
  private analyser: Analyser;
  // A script's timeout is the one way to interrupt synchronous code without losing the thread and its loaded models.
  private readonly script = new Script('job()');
  private readonly context = createContext({ job: null });

  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
  ) {
    this.analyser = createAnalyser(db, settings);
  }

  get version(): string {
    return this.analyser.version;
  }

  analyse(request: AnalysisRequest): PageAnalysis {
    const { pageTimeout } = this.settings;
    this.context.job = (): PageAnalysis => this.analyser.analyse(request);
    try {
      return this.script.runInContext(this.context, { timeout: Math.ceil(pageTimeout * 1000), displayErrors: false });
    } catch (error) {
      if (error instanceof PageFailure || error instanceof ToposcoutError) throw error;
      const databaseError = explainDatabaseError(error);
      if (databaseError) throw databaseError;
      // It may have been stopped half way through filling a cache.
      this.analyser = createAnalyser(this.db, this.settings);
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
        throw new PageFailure('too-slow', `analysing it took over ${pageTimeout} s; --page-timeout sets this`);
      }
      throw new PageFailure('analysis-error', `a bug in toposcout stopped its analysis (${messageOf(error)})`);
    } finally {
      this.context.job = null;
    }
  }
}
