"""What can be read and written exactly: cards, JSON, transcripts, and workbooks on their way out."""
