import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/client.js';
import { App } from './shell/App.js';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/content.css';
import './styles/archive.css';

createRoot(document.getElementById('app') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
