/** docs/mock.md states these. With the limit on one message, they bound the mock's memory. */
export const MOCK_LIMITS = {
  connections: 100,
  sessions: 100,
  /** How many of a session's last request ids it recalls. */
  requestIds: 2000,
};
