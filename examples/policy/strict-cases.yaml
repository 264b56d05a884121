cases:
  - command: go test ./...
    want: allow
  - name: no installs while developing
    command: npm install left-pad
    want: block
    gate: capability
  - command: npm install left-pad
    phase: ship
    want: allow
