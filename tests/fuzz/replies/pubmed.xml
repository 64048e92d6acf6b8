<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID Version="1">11</PMID><Article><Journal><JournalIssue><Volume>8</Volume><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Bog Letters</Title></Journal><ArticleTitle>Moss on old walls of the south.</ArticleTitle><Pagination><MedlinePgn>11-19</MedlinePgn></Pagination><AuthorList><Author><LastName>Varga</LastName><ForeName>Ilse</ForeName></Author><Author><LastName>Holm</LastName><ForeName>Per</ForeName></Author></AuthorList></Article><CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>99</PMID></CommentsCorrections></CommentsCorrectionsList></MedlineCitation></PubmedArticle>
</PubmedArticleSet>
