-- Year and month from epoch milliseconds, into Parquet; the new table then takes the old one's name.
create table pay (id bigint, amount decimal(10,2), created bigint) row format delimited fields terminated by ',';
load data local inpath '${hivevar:data}/payments.txt' into table pay;
create table `pay_new` (`id` bigint, `amount` decimal(10,2), `created` bigint) partitioned by (year int, month int) stored as parquetfile;
insert overwrite table pay_new partition (year, month)
select *, from_unixtime(cast(created / 1000 as int), 'yyyy') as year, month(from_unixtime(cast(created / 1000 as int))) as month from pay;
drop table pay;
alter table pay_new rename to pay;
show tables;
show partitions pay;
select pay.* from pay where pay.year >= 2020 and month = 6 order by id;
select year, sum(amount) from pay where year is not null group by year;
select distinct month from pay where month is not null order by month desc limit 2;
