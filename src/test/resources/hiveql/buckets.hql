-- Which bucket each row lands in, with and without partitions.
create table people (id int, name string, city string) row format delimited fields terminated by '\t';
load data local inpath '${hivevar:data}/people.txt' into table people;
set hive.enforce.bucketing = true;
set mapreduce.job.reduces=4;
create table by_name (id int, name string) clustered by (name) sorted by (id desc) into 4 buckets;
insert into table by_name select id, name from people cluster by name;
select name, regexp_extract(INPUT__FILE__NAME, '/([0-9]{6})_[^/]*$', 1) from by_name order by name;
create table by_id (id int, name string) partitioned by (city string) clustered by (id) into 3 buckets stored as parquet;
insert overwrite table by_id partition (city) select id, name, city from people where city is not null and city <> '';
select name, city, regexp_extract(INPUT__FILE__NAME, '/([0-9]{6})_[^/]*$', 1) from by_id order by name;
