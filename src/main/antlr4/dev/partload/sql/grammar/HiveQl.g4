// The part of HiveQL that loading scripts use. One statement at a time, with its variables
// substituted. SET is not here, because its value is raw text.
grammar HiveQl;

// The lexer knows only WORD, and KeywordLexer gives keywords their types. A lexer rule for each
// would be most of the time that it takes to parse one short clause in a new JVM.
tokens {
  ADD, AFTER, ALL, ALTER, ANALYZE, AND, ANY, AS, ASC, BETWEEN, BOTH, BUCKETS, BY, CASCADE, CASE, CAST,
  CHANGE, CLUSTER, CLUSTERED, COLLECTION, COLUMN, COLUMNS, COMMENT, COMPUTE, CONCATENATE, CREATE, DATA,
  DATABASE, DATABASES, DATE, DBPROPERTIES, DEFINED, DELIMITED, DESC, DESCRIBE, DIRECTORY, DISTINCT,
  DISTRIBUTE, DIV, DROP, ELSE, END, ESCAPED, EXISTS, EXTENDED, EXTERNAL, EXTRACT, FALSE, FIELDS,
  FILEFORMAT, FIRST, FOR, FORMAT, FORMATTED, FROM, FUNCTIONS, GROUP, HAVING, IF, IN, INPATH,
  INPUTFORMAT, INSERT, INTERVAL, INTO, IS, ITEMS, KEYS, LAST, LEADING, LIKE, LIMIT, LINES, LOAD,
  LOCAL, LOCATION, MAP, MSCK, NOSCAN, NOT, NULL, NULLS, OFFSET, OR, ORDER, OUTPUTFORMAT, OVERWRITE,
  PARTITION, PARTITIONED, PARTITIONS, PRECISION, PURGE, REGEXP, RENAME, REPAIR, REPLACE, RESTRICT, RLIKE, ROW,
  SCHEMA, SCHEMAS, SELECT, SERDE, SERDEPROPERTIES, SET, SHOW, SORT, SORTED, STATISTICS, STORED,
  SPEC, WRITE, LOCALLY, ORDERED,
  SYNC, TABLE, TABLES, TBLPROPERTIES, TEMPORARY, TERMINATED, THEN, TIMESTAMP, TO, TRAILING, TRIM,
  TRUE, TRUNCATE, UNION, LATERAL, VIEW, OUTER, UNSET, USE, VALUES, WHEN, WHERE, WITH,
  YEAR, YEARS, MONTH, MONTHS, DAY, DAYS, HOUR, HOURS, MINUTE, MINUTES, SECOND, SECONDS
}

wholeStatement : statement EOF ;
wholeExpression : expression EOF ;
wholePartitionSpec : optionTerm (',' optionTerm)* EOF ;
optionTerm : partitionField ('=' expression)? ;
wholeAssignments : name '=' expression (',' name '=' expression)* EOF ;

statement
  : USE name                                                                   # use
  | CREATE database ifNotExists? name comment? location?
      (WITH DBPROPERTIES properties)?                                          # createDatabase
  | CREATE TEMPORARY? EXTERNAL? TABLE ifNotExists? tableName (LIKE like=tableName)?
      columns? comment? (PARTITIONED BY (partitionColumns | SPEC partitionFields))? buckets?
      writeOrder? rowFormat? storedBy? storedAs?
      location? (TBLPROPERTIES properties)? (AS query)?                        # createTable
  | DROP database ifExists? name (RESTRICT | CASCADE)?                         # dropDatabase
  | DROP TABLE ifExists? tableName PURGE?                                      # dropTable
  | TRUNCATE TABLE? tableName partitionSpec?                                   # truncateTable
  | ALTER TABLE tableName alteration                                           # alterTable
  | MSCK REPAIR? TABLE tableName (action=(ADD | DROP | SYNC) PARTITIONS)?      # repairTable
  | ANALYZE TABLE tableName partitionSpec? COMPUTE STATISTICS
      (NOSCAN | FOR COLUMNS (name (',' name)*)?)?                              # analyzeTable
  | SHOW (DATABASES | SCHEMAS) (LIKE? STRING)?                                 # showDatabases
  | SHOW TABLES ((IN | FROM) name)? (LIKE? STRING)?                            # showTables
  | SHOW PARTITIONS tableName partitionSpec?                                   # showPartitions
  | SHOW COLUMNS (IN | FROM) tableName                                         # showColumns
  | SHOW TBLPROPERTIES tableName ('(' STRING ')')?                             # showProperties
  | SHOW FUNCTIONS (LIKE? STRING)?                                             # showFunctions
  | SHOW CREATE database name                                                  # showCreateDatabase
  | SHOW CREATE TABLE tableName                                                # showCreateTable
  | (DESCRIBE | DESC) database EXTENDED? name                                  # describeDatabase
  | (DESCRIBE | DESC) detail=(FORMATTED | EXTENDED)? tableName partitionSpec?  # describeTable
  | LOAD DATA LOCAL? INPATH STRING OVERWRITE? INTO TABLE tableName
      partitionSpec?                                                           # loadData
  | destination (query | VALUES row (',' row)*)                                # insert
  | from (destination select queryTail)+                                       # fromInsert
  | union                                                                      # plainQuery
  | with statement                                                             # withStatement
  ;

alteration
  : RENAME TO tableName                                                        # renameTable
  | (ADD | REPLACE) COLUMNS columns (CASCADE | RESTRICT)?                      # addColumns
  | CHANGE COLUMN? name column (FIRST | AFTER after=name)? (CASCADE | RESTRICT)? # changeColumn
  | SET TBLPROPERTIES properties                                               # setProperties
  | UNSET TBLPROPERTIES ifExists? '(' STRING (',' STRING)* ')'                 # unsetProperties
  | SET SERDEPROPERTIES properties                                             # setSerdeProperties
  | SET FILEFORMAT fileFormat                                                  # setFileFormat
  | SET PARTITION SPEC partitionFields                                         # setPartitioning
  | ADD ifNotExists? newPartition (','? newPartition)*                         # addPartitions
  | DROP ifExists? partitionFilter (',' partitionFilter)* PURGE?               # dropPartitions
  | partitionSpec RENAME TO partitionSpec                                      # renamePartition
  | partitionSpec? CONCATENATE                                                # concatenate
  ;

// Definitions

database : DATABASE | SCHEMA ;
ifExists : IF EXISTS ;
ifNotExists : IF NOT EXISTS ;
comment : COMMENT STRING ;
location : LOCATION STRING ;
tableName : name ('.' name)? ;
names : '(' name (',' name)* ')' ;
properties : '(' property (',' property)* ')' ;
property : STRING '=' STRING ;
columns : '(' column (',' column)* ')' ;
column : name type (WITH LOCAL WORD WORD)? comment? ;
partitionColumns : columns | names ;
partitionFields : '(' partitionField (',' partitionField)* ')' ;
partitionField
  : transform=name '(' (NUMBER ',' source=name | source=name (',' NUMBER)?) ')'
  | source=name
  ;
type : name (PRECISION | '(' NUMBER (',' NUMBER)? ')' | '<' typeArgument (',' typeArgument)* '>')? ;
typeArgument : (name ':')? type comment? ;

buckets
  : CLUSTERED BY names (SORTED BY '(' sortColumn (',' sortColumn)* ')')? INTO NUMBER BUCKETS ;
sortColumn : name (ASC? (NULLS FIRST)? | DESC (NULLS LAST)?) ;

rowFormat : ROW FORMAT (DELIMITED delimiter* | SERDE STRING (WITH SERDEPROPERTIES properties)?) ;
delimiter
  : (FIELDS | COLLECTION ITEMS | MAP KEYS | LINES) TERMINATED BY STRING
  | ESCAPED BY STRING
  | NULL DEFINED AS STRING
  ;
writeOrder : WRITE LOCALLY? ORDERED BY sortField (',' sortField)* ;
sortField : partitionField (ASC | DESC)? (NULLS (FIRST | LAST))? ;
storedBy : STORED BY (WORD | STRING) (WITH SERDEPROPERTIES properties)? ;
storedAs : STORED AS fileFormat ;
fileFormat : INPUTFORMAT STRING OUTPUTFORMAT STRING | WORD ;

partitionSpec : PARTITION '(' partitionTerm (',' partitionTerm)* ')' ;
partitionTerm : name ('=' expression)? ;
newPartition : partitionSpec location? ;
partitionFilter : PARTITION '(' partitionBound (',' partitionBound)* ')' ;
partitionBound : name comparator value ;

// Queries

destination
  : INSERT (INTO TABLE? | OVERWRITE TABLE) tableName partitionSpec? ifNotExists? names? # intoTable
  | INSERT OVERWRITE LOCAL? DIRECTORY STRING rowFormat? storedAs?              # intoDirectory
  ;

row : '(' expression (',' expression)* ')' ;
query : with? union ;
with : WITH namedQuery (',' namedQuery)* ;
namedQuery : name names? AS '(' query ')' ;
union : term unionTerm* ;
unionTerm : UNION (ALL | DISTINCT)? term ;
term : (select from? | from select) queryTail | '(' query ')' ordering ;
select : SELECT (ALL | DISTINCT)? selectItem (',' selectItem)* ;
selectItem : (name '.')? '*' | expression (AS names | AS? name)? ;
// Since FROM may come before SELECT, "t UNION SELECT" could be a table with an alias.
from : FROM (tableName | '(' query ')') (AS name | {_input.LA(1) != UNION}? name)? lateralView* ;
lateralView
  : LATERAL VIEW OUTER? function=name '(' expressions ')' alias=name
    (AS made+=name (',' made+=name)*)?
  ;

queryTail
  : (WHERE where=expression)? (GROUP BY groupBy=expressions)? (HAVING having=expression)? ordering ;

ordering
  : (ORDER BY orderBy=sortItems)? (CLUSTER BY clusterBy=expressions)?
    (DISTRIBUTE BY distributeBy=expressions)? (SORT BY sortBy=sortItems)? limit?
  ;

sortItems : sortItem (',' sortItem)* ;
sortItem : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;
limit : LIMIT (skip=NUMBER ',' count=NUMBER | count=NUMBER (OFFSET skip=NUMBER)?) ;

// Expressions

expressions : expression (',' expression)* ;
expression : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation : (NOT | '!') negation | value test* ;

test
  : comparator value                                                           # compare
  | NOT? BETWEEN value AND value                                               # between
  | NOT? IN row                                                                # in
  | NOT? LIKE (ANY | ALL) row                                                  # likeSeveral
  | NOT? op=(LIKE | RLIKE | REGEXP) value                                      # like
  | IS NOT? (what=(NULL | TRUE | FALSE) | DISTINCT FROM value)                 # is
  ;

comparator : '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>' ;

value
  : primary                                                                    # plain
  | value '[' expression ']'                                                   # subscript
  | value '.' name                                                             # field
  | op=('-' | '+' | '~') value                                                 # unary
  | value op='^' value                                                         # binary
  | value op=('*' | '/' | '%' | DIV) value                                     # binary
  | value op=('+' | '-') value                                                 # binary
  | value op='||' value                                                        # binary
  | value op='&' value                                                         # binary
  | value op='|' value                                                         # binary
  ;

primary
  : (INTERVAL? (NUMBER | STRING) unit | INTERVAL (NUMBER | STRING) WORD
      | INTERVAL '(' expression ')' unit)                                      # interval
  | (NUMBER | NULL | TRUE | FALSE)                                             # simpleLiteral
  | STRING+                                                                    # stringLiteral
  | (DATE | TIMESTAMP) STRING                                                  # timeLiteral
  | row                                                                        # parenthesized
  | CASE subject=expression? when+ (ELSE otherwise=expression)? END            # caseWhen
  | CAST '(' expression AS type ')'                                            # cast
  | EXTRACT '(' name FROM expression ')'                                       # extract
  | TRIM '(' side=(BOTH | LEADING | TRAILING) value? FROM expression ')'       # trimFrom
  | name '(' (star='*' | DISTINCT? expressions)? ')'                           # call
  | name                                                                       # reference
  ;

unit
  : YEAR | YEARS | MONTH | MONTHS | DAY | DAYS | HOUR | HOURS | MINUTE | MINUTES | SECOND | SECONDS ;
when : WHEN expression THEN expression ;

// Any word but the reserved ones, so that columns may be called date, order or comment.
name
  : ~( AND | AS | BETWEEN | BY | CASE | DISTINCT | DIV | ELSE | FALSE | FROM | HAVING | IN | INSERT
     | IS | LIKE | NOT | NULL | OR | PARTITION | REGEXP | RLIKE | SELECT | TABLE | THEN | TRUE
     | WHEN | WHERE | STRING | NUMBER | OTHER | '(' | ')' | '[' | ']' | ',' | '.' | ':' | '=' | '=='
     | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>' | '+' | '-' | '*' | '/' | '%' | '^' | '&' | '|'
     | '||' | '~' | '!' )
  ;

NUMBER : [0-9]+ ('.' [0-9]*)? ([eE] [+-]? [0-9]+)? ([yYsSlLdDfF] | [bB] [dD])? ;
STRING : '\'' (~['\\] | '\\' .)* '\'' | '"' (~["\\] | '\\' .)* '"' ;
QUOTED_NAME : '`' (~'`' | '``')+ '`' ;
// Beyond ASCII, all but spaces and punctuation, such as the full-width comma and curly quotes.
WORD : [a-zA-Z0-9_\u00c0-\u1fff\u3040-\ufdff\u{20000}-\u{3ffff}]+ ;
SPACE : [ \t\r\n\f\u00a0\u3000\ufeff]+ -> skip ;
OTHER : . ;
