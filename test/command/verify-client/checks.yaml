formatVersion: 1
extension: com.example/rate-hints
protocols: [2026-07-28, 2025-11-25, 2025-06-18]
serverSettings: { limit: 100, windowMs: 1 }
requirements:
  - { id: declares, level: must, text: It MUST., generic: client-declares }
  - { id: silent, level: must, text: It MUST., generic: client-silent-to-undeclared }
  - { id: ignores-data, level: must, text: It MUST., generic: client-ignores-undeclared-data }
  - { id: settings, level: must, text: It MUST., generic: client-invalid-settings-as-absent }
  - { id: revision, level: must, text: It MUST., generic: client-unknown-revision-as-absent }
  - { id: unknown-fields, level: must, text: It MUST., generic: client-ignores-unknown-fields }
  - { id: validates, level: must, text: It MUST., generic: client-validates-data }
  - { id: survives, level: must, text: It MUST., generic: client-survives-invalid-data }
  - { id: missing-meta, level: must, text: It MUST., generic: client-accepts-missing-meta }
  - { id: old-server, level: must, text: It MUST., generic: client-survives-unknown-method }
