"""What every part of the GM's window works with: the document, the selection and the tool in hand."""
