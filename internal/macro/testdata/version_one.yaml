version: 1
description: File a bill.
parameters:
  row: The bill's number
  note:
    description: What to write
    default: paid
steps:
  - do: launch
    command: [bills, --new-window]
  - do: click
    target: template "#hook" right_of "{{row}}" in window "Bills"
    count: 2
  - do: type
    text: '{{{{ {{note}}'
    submit: true
  - do: click
    target: '@8,8 in window "Bills"'
    bare: true
pictures:
  '#hook':
    scale: 1.5
    png: iVBORw0KGgoAAAANSUhEUgAAABUAAAAVCAAAAACMfPpKAAAAJklEQVR42mP4hg0wkChqgArIEEUG5Ikim0i2KHZzSRGlYjiQHhcAjmcxgCk7vLEAAAAASUVORK5CYII=
