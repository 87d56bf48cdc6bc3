-- Arrays and maps through every format, and out to a folder.
create table hobbies (id int, name string, likes array<string>, places map<string,string>)
row format delimited fields terminated by ',' collection items terminated by '-' map keys terminated by ':' lines terminated by '\n';
load data local inpath '${hivevar:data}/hobbies.txt' into table hobbies;
select * from hobbies;
create table h_seq stored as sequencefile as select * from hobbies where id < 3;
create table h_rc stored as rcfile as select * from h_seq;
create table h_avro stored as avro as select * from h_rc;
create table h_orc stored as orc as select * from h_avro;
create table h_parquet stored as parquet as select * from h_orc;
select id, likes, likes[0], places['home'] from h_parquet order by id;
insert overwrite local directory '${hivevar:root}/export' row format delimited fields terminated by '|' select id, name from hobbies;
create external table exported (line string) location '${hivevar:root}/export';
select * from exported order by line;
