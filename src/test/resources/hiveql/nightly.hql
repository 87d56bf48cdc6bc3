-- What scheduled scripts do: variables, several inserts from one scan, overwrites with no rows.
set hivevar:day=2024-03-05;
set region = east;
set hive.exec.dynamic.partition.mode=nonstrict;
set mapred.reduce.tasks=2;
create database etl;
create table etl.raw (id int, body string, ts bigint, tags array<string>, who struct<name:string,age:int>) stored as orc;
insert into etl.raw select 1, '{"k":"v1"}', 1709596800, array('a', 'b'), named_struct('name', 'mei', 'age', 30);
insert into etl.raw select 2, '{"k":"v2"}', 1709683200, split('c', ','), named_struct('name', 'jon', 'age', 41);
use etl;
create temporary table stage as select id, get_json_object(body, '$.k') as k, from_unixtime(ts, 'yyyy-MM-dd') as dt, r.who.age from raw r;
create table facts (id bigint, k varchar(5)) partitioned by (dt string, region string) stored as parquet tblproperties ('parquet.compression'='gzip');
create table ages (id int, age int, note string);
from stage
insert overwrite table facts partition (region='${hiveconf:region}', dt='${day}') select id, k where dt = '${hivevar:day}'
insert into ages (age, id) select age, id;
select * from ages order by id;
insert into facts partition (dt, region) select id, k, dt, 'west' from stage distribute by rand();
show partitions facts partition (region='west');
insert overwrite table facts partition (dt, region) select id, k, '${day}', 'west' from stage where id < 0;
insert overwrite table facts partition (dt='${day}', region='east') select id, k from stage where id < 0;
insert overwrite table facts partition (dt='${day}', region='west') if not exists select 9, 'no';
select * from facts order by id;
alter table facts drop if exists partition (dt < '2024-03-06', region='west'), partition (dt='1999-01-01');
show partitions facts;
insert into facts partition (dt, region) values (7, 'n', '${day}', null);
select id from facts where region = '__HIVE_DEFAULT_PARTITION__';
select id from facts where region is null;
alter table facts drop partition (region='__HIVE_DEFAULT_PARTITION__');
select count(*) from facts;
select tags[0], size(tags), who.name from raw where who.age between 40 and 50;
