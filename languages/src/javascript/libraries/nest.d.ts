export type Type<T> = new () => T;

export interface INestApplicationContext {
  get<T>(token: Type<T>): T;
  resolve<T>(token: Type<T>): Promise<T>;
  select(module: unknown): INestApplicationContext;
  init(): Promise<this>;
}
export interface INestApplication extends INestApplicationContext {
  enableVersioning(options?: unknown): this;
  setGlobalPrefix(prefix: string, options?: unknown): this;
}
export interface INestMicroservice extends INestApplicationContext {}
export interface NestExpressApplication extends INestApplication {}
export interface NestFastifyApplication extends INestApplication {}

export declare class NestFactory {
  static create(module: unknown): Promise<INestApplication>;
  static createApplicationContext(module: unknown): Promise<INestApplicationContext>;
  static createMicroservice(module: unknown): Promise<INestMicroservice>;
}
export declare class ModuleRef {
  get<T>(token: Type<T>): T;
  resolve<T>(token: Type<T>): Promise<T>;
  create<T>(type: Type<T>): Promise<T>;
}
export declare class LazyModuleLoader {
  load(module: unknown): Promise<ModuleRef>;
}

export interface TestingModule extends INestApplicationContext {
  createNestApplication(): INestApplication;
  createNestMicroservice(): INestMicroservice;
}
interface Override {
  useClass(): TestingModuleBuilder;
  useFactory(): TestingModuleBuilder;
  useModule(): TestingModuleBuilder;
  useValue(): TestingModuleBuilder;
}
export interface TestingModuleBuilder {
  overrideFilter(): Override;
  overrideGuard(): Override;
  overrideInterceptor(): Override;
  overrideModule(): Override;
  overridePipe(): Override;
  overrideProvider(): Override;
  setLogger(): this;
  useMocker(): this;
  compile(): Promise<TestingModule>;
}
export declare class Test {
  static createTestingModule(metadata: unknown): TestingModuleBuilder;
}
