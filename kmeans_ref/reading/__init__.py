"""From a file to points: source → csv_reader → table → columns → features or tfidf → dataset."""
