package resty

type Client struct{}

func New() *Client
func (*Client) R() *Request
func (*Client) NewRequest() *Request
func (*Client) SetBaseURL(baseURL string) *Client
func (*Client) SetHeader(...any) *Client
func (*Client) SetTimeout(...any) *Client
func (*Client) SetAuthToken(...any) *Client

type Request struct{}

func (*Request) SetAuthToken(...any) *Request
func (*Request) SetBody(...any) *Request
func (*Request) SetContext(...any) *Request
func (*Request) SetError(...any) *Request
func (*Request) SetFormData(...any) *Request
func (*Request) SetHeader(...any) *Request
func (*Request) SetHeaders(...any) *Request
func (*Request) SetPathParam(...any) *Request
func (*Request) SetPathParams(...any) *Request
func (*Request) SetQueryParam(...any) *Request
func (*Request) SetQueryParams(...any) *Request
func (*Request) SetResult(...any) *Request
func (*Request) Execute(method, url string) (*Response, error)
func (*Request) Get(url string) (*Response, error)
func (*Request) Post(url string) (*Response, error)
func (*Request) Put(url string) (*Response, error)
func (*Request) Patch(url string) (*Response, error)
func (*Request) Delete(url string) (*Response, error)
